package dev.teckel.internal.datafusion;

import dev.teckel.internal.bridge.read.FileTable;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.plan.node.Plan;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** DataFusion's settings for a statement. */
final class Settings {
  private static final String DEEP = "100000";

  private static final String DEALS_BATCHES = "datafusion.optimizer.enable_round_robin_repartition";
  private static final String DIVIDES_SCANS = "datafusion.optimizer.repartition_file_scans";

  private Settings() {}

  static Map<String, String> of(Plan plan, List<FileTable> files) {
    Map<String, String> settings = new TreeMap<>();
    // This dialect has lambdas.
    settings.put("datafusion.sql_parser.dialect", "databricks");
    settings.put("datafusion.sql_parser.recursion_limit", DEEP);
    settings.put("datafusion.execution.parquet.coerce_int96", "us");
    // Whether a computed column may hold NULL is judged differently before and after planning.
    settings.put("datafusion.execution.skip_physical_aggregate_schema_check", "true");
    // It would read a field of a struct apart from the test of whether the struct is NULL.
    settings.put("datafusion.optimizer.enable_leaf_expression_pushdown", "false");
    // While one extreme is still NULL, it would skip the rows that cannot change the others.
    settings.put("datafusion.optimizer.enable_aggregate_dynamic_filter_pushdown", "false");
    // A table of this size is hashed once, which spares dividing the larger side.
    settings.put(
        "datafusion.optimizer.hash_join_single_partition_threshold", Integer.toString(128 << 20));
    settings.put(
        "datafusion.optimizer.hash_join_single_partition_threshold_rows",
        Integer.toString(2 << 20));
    List<FileTable> numbered =
        files.stream()
            .filter(
                table ->
                    table.numbersRows() && !(table.group().storage() instanceof Storage.Parquet))
            .toList();
    // Partitions are merged as they come. Dealing batches out would undo a sort before it is
    // written,
    // and come between a scan and the numbers of its rows.
    settings.put(DEALS_BATCHES, "false");
    List<Plan.RawSql> userQueries = plan.find(Plan.RawSql.class);
    if (isRowWise(plan)
        || userQueries.stream()
            .flatMap(query -> query.inputs().stream())
            .anyMatch(Settings::isRowWise)
        || numbered.stream().anyMatch(table -> table.group().files().size() > 1)) {
      settings.put("datafusion.execution.target_partitions", "1");
    } else if (!numbered.isEmpty() || !userQueries.isEmpty()) {
      settings.put(DIVIDES_SCANS, "false");
    }
    return settings;
  }

  private static boolean isRowWise(Plan plan) {
    return plan instanceof Plan.Stored
        || ((plan instanceof Plan.Project
                || plan instanceof Plan.Filter
                || plan instanceof Plan.Unnest)
            && isRowWise(plan.inputs().get(0)));
  }

  /** For the query of an {@code sql} step, whose names keep their case. */
  static Map<String, String> ofUserQuery() {
    return Map.of(
        "datafusion.sql_parser.enable_ident_normalization",
        "false",
        "datafusion.execution.time_zone",
        "UTC",
        DEALS_BATCHES,
        "false",
        DIVIDES_SCANS,
        "false");
  }
}
