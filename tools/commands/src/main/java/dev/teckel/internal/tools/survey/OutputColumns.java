package dev.teckel.internal.tools.survey;

import dev.teckel.backend.Backend;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.option.TableChange;
import dev.teckel.internal.files.write.TextWriteOptions;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.runtime.output.sink.ReplacedPartitions;
import dev.teckel.internal.runtime.output.sink.Sinks;
import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.internal.tools.AssetPlanner;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.expr.Expr;
import dev.teckel.spi.Location;
import dev.teckel.spi.OutputRows;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Checks the options of an output against its columns, and computes none of its rows. */
final class OutputColumns<F> {
  private final AssetPlanner<F> planner;
  private final OutputSource output;
  private final Sinks<F> sinks;

  private final OutputRows rows;

  OutputColumns(AssetPlanner<F> planner, OutputSource output) {
    this.planner = planner;
    this.output = output;
    sinks = new Sinks<>(planner.backend(), planner.context(), Optional.empty());
    rows = sinks.rows(planner.frame(output.name()).frame(), output);
  }

  /**
   * @param oneRow any row without an input, if the backend is the one that a run would write with
   */
  void check(Optional<F> oneRow) {
    if (RunConnectors.of(planner.context()).formats().writesFiles(output.format())) {
      WriteOptions options = WriteOptions.of(output);
      options.partitionColumns(rows.schema(), output.origin());
      if (options.replaceWhere().isPresent()) {
        ReplacedPartitions.check(options, rows, output.origin());
      }
      oneRow.ifPresent(row -> checkPatterns(options, row));
    } else if (output.format().equals("delta") || Location.of(output).isDatabase()) {
      checkTable();
    }
  }

  private void checkTable() {
    OptionValues options = new OptionValues(output);
    // Iceberg's transforms, such as `day(at)`, are for its connector to check.
    String names =
        options
            .text("partitionBy")
            .filter(text -> !output.format().equals("iceberg") || !text.contains("("))
            .orElse("");
    Map<String, String> keys = Map.of("partitionBy", names);
    WriteOptions.of(
            new OutputSource(
                output.origin(), "parquet", "", WriteMode.ERROR, keys, output.metadata()))
        .partitionColumns(rows.schema(), output.origin());
    TableChange change = TableChange.of(output.mode(), options);
    change.keys(rows.schema(), output.origin());
    change.replaceWhere().ifPresent(text -> rows.filter(TableChange.REPLACE_WHERE, text));
    change.deleteWhen().ifPresent(text -> rows.filter(TableChange.DELETE_WHEN, text));
  }

  /** An engine tells which patterns of dates it lacks when it writes such columns, without rows. */
  private void checkPatterns(WriteOptions options, F oneRow) {
    TextWriteOptions text = options.text();
    if (text.dateFormat().isEmpty() && text.timestampNtzFormat().isEmpty()) {
      return;
    }
    ExprBuilder build = new ExprBuilder(output.origin().span());
    Map<String, Expr> nulls = new LinkedHashMap<>();
    rows.schema()
        .fields()
        .forEach(field -> nulls.put(field.name(), build.cast(build.text(null), field.type())));
    Backend<F> backend = planner.backend();
    F none =
        new NamedFrame<>(backend, output.origin(), output.name(), oneRow)
            .select(nulls)
            .limit(0)
            .frame();
    sinks
        .rows(none, output)
        .write(
            output.format(),
            planner.context().scratch().resolve(UUID.randomUUID().toString()),
            options.forBackend());
  }
}
