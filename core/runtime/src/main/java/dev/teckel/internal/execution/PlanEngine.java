package dev.teckel.internal.execution;

import dev.teckel.backend.Backend;
import dev.teckel.backend.BackendContext;
import dev.teckel.backend.DirectOutput;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.ReadContext;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.compile.Ordering;
import dev.teckel.internal.plan.lower.Planning;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.type.Rows;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.TableSource;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What is particular to an engine that runs plans. The plans that it gets are pruned trees, without
 * shared nodes, whose scans are of {@link ScannedFiles}.
 */
public interface PlanEngine extends AutoCloseable {
  String name();

  /** How far the engine keeps the order of rows by itself. */
  default Ordering ordering() {
    return Ordering.KEPT;
  }

  /** What it wants rewritten in every statement, after the common rules. */
  default List<PlanRule> rules() {
    return List.of();
  }

  /** Whether the engine divides rows among machines, so that its plans hold hints. */
  default boolean takesHints() {
    return false;
  }

  /** The source of an input that the engine reads by its own rules. */
  default Optional<TableSource> source(InputSource input) {
    return Optional.empty();
  }

  /** Checks local files, and describes them for the engine's scans. */
  Dataset open(InputSource input, InputFiles.Listing files);

  /**
   * What the checks of {@link #open} need of a run, given where the engine finds rewritten files.
   */
  static ReadContext reading(BackendContext run, Supplier<Path> scratch) {
    return new ReadContext(
            new Workspace(run.baseDirectory(), run.roots()),
            scratch,
            run.threads().orElse(Runtime.getRuntime().availableProcessors()),
            ReadContext.CHUNK_BYTES,
            run.isDryRun(),
            run::isCancelled,
            run::report)
        .with(RunConnectors.of(run)::connector);
  }

  /** Learns which asset a plan stands for. */
  default void planned(String asset, Relation relation) {}

  /**
   * Refuses a query that is not one read-only query over its views, and describes the result of any
   * other.
   */
  Planning.SqlResult describe(Sql step, Map<String, StructType> views);

  /**
   * Keeps the rows of a query, in the order in which they come, as a table whose columns go by
   * position.
   */
  void store(String table, Query query);

  /** Keeps rows of strings as a table. */
  void load(String table, Rows rows);

  void drop(String table);

  /** The rows of a query whose columns are booleans, numbers and strings. */
  List<List<@Nullable Object>> fetch(Query query);

  /** Writes a query whose columns hold no interval, and gives the number of rows. */
  long write(Query query, StructType schema, OutputSource output);

  /**
   * Compiles the rows of an output, and gives work their query and columns, which hold no interval.
   */
  interface Writer {
    OptionalLong write(Relation rows, BiFunction<Query, StructType, OptionalLong> work);
  }

  /** As {@link Backend#directOutput}. */
  default Optional<DirectOutput<Relation>> directOutput(
      OutputSource output, List<InputSource> inputs, Writer writer) {
    return Optional.empty();
  }

  /** The statement for a query, or for storing it under a name. */
  String explain(Optional<String> table, Query query);

  /** What runs streams, if the engine can. */
  default Optional<StreamEngine> streams() {
    return Optional.empty();
  }

  default OptionalDouble progress() {
    return OptionalDouble.empty();
  }

  void cancel();

  @Override
  void close();
}
