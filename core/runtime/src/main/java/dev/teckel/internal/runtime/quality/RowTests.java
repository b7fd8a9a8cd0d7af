package dev.teckel.internal.runtime.quality;

import dev.teckel.internal.common.Words;
import dev.teckel.internal.parser.expr.ExpressionPrinter;
import dev.teckel.internal.runtime.dag.CheckSet;
import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.quality.Bounds;
import dev.teckel.model.quality.Check;
import dev.teckel.model.quality.Rule;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.type.SimpleType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** The tests of the rules that look at one asset's rows. */
final class RowTests {
  private static final int LISTED_VALUES = 8;

  private final ExprBuilder make;
  private final Function<ColumnName, NamedFrame.Column> columns;

  RowTests(Check check, Function<ColumnName, NamedFrame.Column> columns) {
    make = new ExprBuilder(check.span());
    this.columns = columns;
  }

  /** The test of a completeness, uniqueness, validity, cross-column or custom rule. */
  RowTest of(Rule rule) {
    if (rule instanceof Rule.Completeness completeness) {
      NamedFrame.Column column = columns.apply(completeness.column());
      return new RowTest(
          List.of(column.name()),
          make.isNotNull(column.value()),
          "`" + column.name() + "` is NULL");
    }
    if (rule instanceof Rule.Uniqueness uniqueness) {
      return unique(uniqueness.columns().stream().map(columns).toList());
    }
    if (rule instanceof Rule.Validity validity) {
      return valid(validity, columns.apply(validity.column()));
    }
    Expression condition = CheckSet.condition(rule).orElseThrow();
    return new RowTest(
        List.of(), make.isTrue(condition.tree()), "`" + condition.text() + "` is not true");
  }

  private RowTest unique(List<NamedFrame.Column> key) {
    List<Expr> values = key.stream().map(NamedFrame.Column::value).toList();
    List<String> names = key.stream().map(NamedFrame.Column::name).toList();
    Expr alone = make.equal(make.countAlike(values), make.number(BigDecimal.ONE));
    return new RowTest(
        names,
        make.when(make.all(values.stream().map(make::isNotNull).toList()), alone),
        "`" + String.join(", ", names) + "` repeats");
  }

  private RowTest valid(Rule.Validity rule, NamedFrame.Column column) {
    Expr text =
        column.type() == SimpleType.STRING
            ? column.value()
            : make.cast(column.value(), SimpleType.STRING);
    Map<String, Expr> demands = new LinkedHashMap<>();
    if (!rule.acceptedValues().isEmpty()) {
      demands.put(
          "one of " + listed(rule.acceptedValues()), accepted(column, rule.acceptedValues()));
    }
    rule.range().ifPresent(range -> demands.put(Ranges.describe(range), inRange(column, range)));
    rule.pattern()
        .ifPresent(
            pattern -> demands.put("a match of '" + pattern + "'", make.matches(text, pattern)));
    rule.format()
        .ifPresent(
            format ->
                demands.put(
                    "a valid " + format.name().toLowerCase(Locale.ROOT),
                    ValueFormats.test(format, text, make)));
    rule.length()
        .ifPresent(
            length ->
                demands.put(
                    Ranges.describe(length) + " characters long",
                    Ranges.test(length, make.call("length", text), make)));
    Expr valid =
        make.when(
            make.isNotNull(column.value()), make.isTrue(make.all(List.copyOf(demands.values()))));
    return new RowTest(
        List.of(column.name()),
        valid,
        "`" + column.name() + "` is not " + String.join(" and ", demands.keySet()));
  }

  /**
   * Brings the accepted values to the column's type, so that a stray value fails and does not
   * raise.
   */
  private Expr accepted(NamedFrame.Column column, List<Expr.Literal> values) {
    List<Expr> candidates = new ArrayList<>();
    for (Expr.Literal value : values) {
      if (value.value() != null) {
        boolean comparable =
            value.type().equals(column.type())
                || (value.type().isNumeric() && column.type().isNumeric());
        Expr text = make.text(textOf(value));
        boolean textual = column.type() == SimpleType.STRING || column.type() == SimpleType.NULL;
        candidates.add(comparable ? value : textual ? text : make.tryCast(text, column.type()));
      }
    }
    return make.in(column.value(), candidates);
  }

  private Expr inRange(NamedFrame.Column column, Bounds range) {
    Expr number =
        column.type() == SimpleType.STRING
            ? make.tryCast(column.value(), SimpleType.DOUBLE)
            : column.value();
    Expr inside = Ranges.test(range, number, make);
    // NaN sorts above every number, and would pass a lower bound.
    boolean mayBeNan = column.type() == SimpleType.STRING || column.type().isFloating();
    return mayBeNan ? make.all(List.of(inside, make.not(make.call("isnan", number)))) : inside;
  }

  private static String listed(List<Expr.Literal> values) {
    return Words.some(values.stream().map(ExpressionPrinter::print).toList(), LISTED_VALUES);
  }

  private static String textOf(Expr.Literal value) {
    return value.value() instanceof BigDecimal number
        ? number.toPlainString()
        : String.valueOf(value.value());
  }
}
