package dev.teckel.internal.tools.look;

import dev.teckel.internal.engine.steps.ExprBuilder;
import dev.teckel.internal.engine.steps.NamedFrame;
import dev.teckel.internal.tools.text.Words;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the few values, such as {@code n/a}, that keep a column of numbers as text. */
final class Strays {
  private static final int MOST_COLUMNS = 100;
  private static final int LONGEST_VALUE = 40;
  private static final String NUMBER = "^ *[-+]?[0-9][0-9.,]*([eE][-+]?[0-9]+)? *$";

  private Strays() {}

  /** A note for each text column in which most values are numbers, but not all. */
  static List<Diagnostic> in(NamedFrame<?> frame) {
    List<String> columns =
        frame.schema().fields().stream()
            .filter(field -> field.type() == SimpleType.STRING)
            .map(StructType.Field::name)
            .limit(MOST_COLUMNS)
            .toList();
    if (columns.isEmpty()) {
      return List.of();
    }
    ExprBuilder make = new ExprBuilder(Span.NONE);
    Map<String, Expr> figures = new LinkedHashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      Expr value = make.column(columns.get(i));
      Expr stray = make.when(make.not(make.matches(value, NUMBER)), value);
      figures.put("values" + i, make.call("count", value));
      figures.put("strays" + i, make.call("count", stray));
      figures.put("sample" + i, make.call("min", stray));
    }
    List<@Nullable Object> found = frame.select(figures).fetch(1).values().get(0);
    List<Diagnostic> notes = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      long values = ((Number) Objects.requireNonNull(found.get(3 * i))).longValue();
      long strays = ((Number) Objects.requireNonNull(found.get(3 * i + 1))).longValue();
      if (strays > 0 && strays < values - strays) {
        notes.add(note(columns.get(i), strays, values, String.valueOf(found.get(3 * i + 2))));
      }
    }
    return notes;
  }

  private static Diagnostic note(String column, long strays, long values, String sample) {
    boolean shown = !sample.isEmpty() && sample.length() <= LONGEST_VALUE;
    return Diagnostic.note(
            "`"
                + Words.printable(column)
                + "` is text, as it has no number in "
                + strays
                + " of "
                + Words.count(values, "value")
                + (shown ? ", such as `" + Words.printable(sample) + "`" : ""))
        .withHelp("if that stands for no value, set `nullValue` to it");
  }
}
