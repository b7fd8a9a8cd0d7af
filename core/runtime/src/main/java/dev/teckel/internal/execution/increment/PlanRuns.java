package dev.teckel.internal.execution.increment;

import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.node.InputTable;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.StructType;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What increments need of the backend. */
public interface PlanRuns {
  /** The first rows, with all but numbers and booleans as text. */
  List<List<@Nullable Object>> fetch(Relation rows, int limit);

  /** Writes rows in their order to one Parquet file. */
  void write(Relation rows, Origin origin, Path file);

  /** Rows that are computed once, from one scan of each input, for whatever reads them later. */
  Relation stored(Relation rows);

  /** The table of some Parquet files with these columns. */
  InputTable open(Origin origin, StructType columns, List<Path> files);
}
