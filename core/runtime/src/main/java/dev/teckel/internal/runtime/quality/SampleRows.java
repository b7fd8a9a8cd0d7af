package dev.teckel.internal.runtime.quality;

import dev.teckel.internal.runtime.run.Failures;
import dev.teckel.internal.runtime.run.RunContext;
import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.Rows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Shows a few offending rows, one to a line, without personal data or secrets. */
final class SampleRows {
  private static final int ROWS = 5;
  private static final int COLUMNS = 8;
  private static final int VALUE_LENGTH = 40;

  private SampleRows() {}

  /**
   * @param asset the asset that the rows belong to
   */
  static <F> List<String> of(
      NamedFrame<F> failing, String asset, RowTest test, CheckContext<F> checking) {
    Rows rows;
    try {
      rows = Failures.blaming(failing.backend(), failing.origin(), () -> failing.fetch(ROWS));
    } catch (TeckelException e) {
      // The rows hold columns that the check did not compute, and the verdict stands without them.
      return List.of();
    }
    List<String> names = rows.schema().names();
    List<String> lines = new ArrayList<>();
    for (List<@Nullable Object> row : rows.values()) {
      StringJoiner line = new StringJoiner(", ", "row ", names.size() > COLUMNS ? ", ..." : "");
      for (int column : shownColumns(names, test)) {
        Object value = row.get(column);
        String text = show(value, checking.context());
        line.add(
            names.get(column)
                + "="
                + (value == null
                    ? text
                    : checking.context().log().mask().value(asset, names.get(column), text)));
      }
      lines.add(line.toString());
    }
    return lines;
  }

  /** The columns that the test reads, and then the first ones, all in the asset's order. */
  private static List<Integer> shownColumns(List<String> names, RowTest test) {
    Predicate<String> tested =
        column ->
            ExprBuilder.contains(
                test.valid(),
                node ->
                    node instanceof Expr.Name name
                        && name.parts().stream().anyMatch(column::equalsIgnoreCase));
    return IntStream.range(0, names.size())
        .boxed()
        .sorted(Comparator.comparing(column -> !tested.test(names.get(column))))
        .limit(COLUMNS)
        .sorted()
        .toList();
  }

  private static String show(@Nullable Object value, RunContext context) {
    if (value == null) {
      return "NULL";
    }
    // Masking comes first, since a secret that is cut short is harder to recognise.
    String text =
        context.mask(
            value instanceof BigDecimal number ? number.toPlainString() : value.toString());
    if (text.codePointCount(0, text.length()) > VALUE_LENGTH) {
      text = text.substring(0, text.offsetByCodePoints(0, VALUE_LENGTH)) + "...";
    }
    return value instanceof String ? "'" + text + "'" : text;
  }
}
