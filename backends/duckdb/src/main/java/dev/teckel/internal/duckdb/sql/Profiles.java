package dev.teckel.internal.duckdb.sql;

import dev.teckel.internal.duckdb.engine.ProfileNode;
import dev.teckel.internal.duckdb.read.NumberedScans;
import dev.teckel.internal.execution.profile.Operator;
import dev.teckel.internal.execution.profile.Operator.Kind;
import dev.teckel.internal.files.read.dataset.Dataset;
import java.util.List;
import java.util.Optional;

/** Reads DuckDB's profile of a statement. */
public final class Profiles {
  private Profiles() {}

  /** An operator with those below it, given the inputs that the statement read. */
  public static Operator read(ProfileNode node, List<Dataset> inputs, NumberedScans numbered) {
    Optional<String> source =
        node.detail("Table")
            .map(table -> table.substring(table.lastIndexOf('.') + 1))
            .or(() -> node.detail("Filename(s)").flatMap(files -> reading(files, inputs)));
    // The rows of such a table were counted as it was filled.
    Optional<String> stored = source.flatMap(numbered::inputIn);
    return new Operator(
        source.isPresent() ? Kind.READ : kind(node),
        stored.or(() -> source),
        node.seconds(),
        stored.isPresent() ? 0 : node.rows(),
        node.children().stream().map(child -> read(child, inputs, numbered)).toList());
  }

  private static Optional<String> reading(String files, List<Dataset> inputs) {
    return inputs.stream()
        .filter(
            input ->
                input.groups().stream()
                    .flatMap(group -> group.files().stream())
                    .anyMatch(file -> (files + ",").contains(file.path() + ",")))
        .map(input -> input.origin().asset())
        .findFirst();
  }

  private static Kind kind(ProfileNode node) {
    if (node.isJoin()) {
      return Kind.JOIN;
    }
    return switch (node.type()) {
      case "PROJECTION", "FILTER" -> Kind.EXPRESSIONS;
      case "HASH_GROUP_BY",
          "PERFECT_HASH_GROUP_BY",
          "UNGROUPED_AGGREGATE",
          "PARTITIONED_AGGREGATE" ->
          Kind.AGGREGATE;
      case "WINDOW", "STREAMING_WINDOW" -> Kind.WINDOW;
      case "ORDER_BY", "TOP_N" -> Kind.SORT;
      case "UNNEST" -> Kind.EXPLODE;
      case "CREATE_TABLE_AS", "BATCH_CREATE_TABLE_AS" -> Kind.STORE;
      case "COPY_TO_FILE", "BATCH_COPY_TO_FILE" -> Kind.WRITE;
      default -> Kind.OTHER;
    };
  }
}
