package dev.teckel.internal.execution;

import dev.teckel.backend.Streams;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.model.StreamingInput;
import dev.teckel.model.StreamingOutput;
import dev.teckel.model.type.StructType;
import java.util.List;

/**
 * What is particular to an engine that streams. A stream is a table, which plans read as a {@link
 * Plan.Stored}, and so its columns go by position.
 */
public interface StreamEngine {
  /** Makes a table of an input's rows to come, and gives its columns. */
  StructType open(String table, StreamingInput input);

  /**
   * Makes a table of the first row of a stream for each value of some of its columns.
   *
   * @param keys the positions of those columns
   */
  void deduplicate(String table, Query stream, List<Integer> keys);

  /**
   * As {@link Streams#prepare}, for a query whose columns hold no interval. Whether a {@link
   * Plan.RawSql} in it can stream is for the engine to find out.
   */
  Runnable prepare(Query stream, StructType schema, StreamingOutput output);
}
