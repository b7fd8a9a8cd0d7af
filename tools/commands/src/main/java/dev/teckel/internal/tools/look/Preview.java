package dev.teckel.internal.tools.look;

import dev.teckel.internal.common.TextTable;
import dev.teckel.internal.common.Words;
import dev.teckel.internal.runtime.run.Mask;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.internal.tools.AssetPlanner;
import dev.teckel.internal.tools.ToolContext;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.source.columns.Enrich;
import dev.teckel.model.type.Rows;
import dev.teckel.model.type.StructType;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The columns, types and first rows of an asset, as a table. */
public final class Preview {

  private Preview() {}

  public static String of(
      ToolContext tools,
      String asset,
      int rows,
      boolean showPersonal,
      Consumer<Diagnostic> diagnostics) {
    return tools.open(
        diagnostics,
        session -> {
          Pipeline pipeline = session.loader().load();
          Mask mask = session.log().mask();
          if (showPersonal) {
            mask.revealPersonalData();
          }
          AssetPlanner<?> planner =
              new AssetPlanner<>(session, session.backend(pipeline.config().backend()), pipeline);
          return table(asset, fetch(planner, asset, rows + 1), rows, mask);
        });
  }

  private static <F> Rows fetch(AssetPlanner<F> planner, String asset, int limit) {
    planner.require(asset, Span.NONE);
    planner.expect(List.of(asset), List.of());
    for (String needed : planner.missingFor(List.of(asset))) {
      if (planner.isStream(needed)) {
        throw TeckelException.failed(
            Diagnostic.error(
                    ErrorCode.UNSUPPORTED,
                    "input `" + needed + "` is a stream, which has no first rows to show")
                .withHelp("give it rows in a test, and run `teckel test`"));
      }
      if (planner.dag().step(needed).orElse(null) instanceof Enrich enrich) {
        planner
            .context()
            .report(
                Diagnostic.note(
                    "a preview makes no HTTP calls, so `"
                        + enrich.responseColumn().text()
                        + "` of `"
                        + needed
                        + "` is NULL"));
      }
      planner.plan(needed);
    }
    NamedFrame<F> first = planner.frame(asset).limit(limit);
    planner.backend().prepare(List.of(first.frame()));
    planner.backend().verify();
    return first.fetch(limit);
  }

  private static String table(String asset, Rows rows, int most, Mask mask) {
    List<StructType.Field> fields = rows.schema().fields();
    TextTable table =
        new TextTable()
            .row(fields.stream().map(field -> mask.text(field.name())).toList())
            .row(
                fields.stream()
                    .map(field -> Words.cut(mask.text(field.type().toString())))
                    .toList())
            .rule();
    IntStream.range(0, fields.size())
        .filter(i -> fields.get(i).type().isNumeric())
        .forEach(table::alignRight);
    for (List<@Nullable Object> row : rows.values().stream().limit(most).toList()) {
      table.row(
          IntStream.range(0, fields.size())
              .mapToObj(
                  i ->
                      Optional.ofNullable(row.get(i))
                          .map(value -> mask.value(asset, fields.get(i).name(), value)))
              .map(value -> Words.cut(mask.text(Words.cell(value.orElse(null)))))
              .toList());
    }
    return table.text("")
        + (rows.values().size() > most
            ? "(the first " + Words.count(most, "row") + "; there are more)"
            : "(" + Words.count(rows.values().size(), "row") + ")");
  }
}
