package dev.teckel.internal.bridge;

import dev.teckel.internal.bridge.process.EngineFailure;
import dev.teckel.internal.bridge.process.PythonPackage;
import dev.teckel.internal.bridge.process.PythonSession;
import dev.teckel.internal.bridge.process.Wire;
import dev.teckel.internal.bridge.read.FileTable;
import dev.teckel.internal.execution.PlanEngine;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.plan.compile.Ordering;
import dev.teckel.internal.plan.lower.Planning;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** What is particular to one engine behind the bridge. It holds nothing of a run. */
public interface Translator {
  PythonPackage pythonPackage();

  Ordering ordering();

  /**
   * Whether the engine can write a time to Parquet in microseconds, and a variant as JSON. If not,
   * it gets longs and strings, and the footer is marked afterwards.
   */
  default boolean marksParquet() {
    return true;
  }

  /**
   * Whether the engine's reader splits these text files as their storage says. Others are copied as
   * JSON lines.
   */
  boolean reads(FileGroup group);

  /**
   * Whether the engine reads every plain spelling of a number, boolean or time from CSV, or else
   * from JSON, exactly. If not, it gets the text as a string, for {@code PARSE}.
   */
  boolean parses(DataType type, boolean csv);

  /**
   * Rewrites what the engine lacks, and gives a query whose columns are {@code c0}, {@code c1} and
   * so on. The plan holds no scan: a stored table may be one of the given file tables.
   *
   * @param bounded whether the run limits the engine's memory
   */
  Translation translate(Query query, List<FileTable> files, boolean bounded);

  /**
   * A query for the child.
   *
   * @param body JSON, as {@link Wire} has it
   * @param failures the places that can fail, by the number that each raises
   * @param text what {@code explain} shows
   */
  record Translation(Object body, List<Failure> failures, Supplier<String> text) {}

  /**
   * As {@link PlanEngine#describe}. An {@link EngineFailure} that it lets through is put down to
   * the step.
   */
  Planning.SqlResult describe(Sql step, Map<String, StructType> views, PythonSession session);
}
