package dev.teckel.internal.parser.step;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.parser.read.AssetNames;
import dev.teckel.internal.parser.read.ExpressionValues;
import dev.teckel.internal.parser.read.Fields;
import dev.teckel.internal.parser.read.FormatFields;
import dev.teckel.internal.parser.read.Value;
import dev.teckel.internal.parser.read.YamlConstants;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.SortColumn;
import dev.teckel.model.source.rows.Assertion;
import dev.teckel.model.source.rows.Distinct;
import dev.teckel.model.source.rows.DropNa;
import dev.teckel.model.source.rows.Limit;
import dev.teckel.model.source.rows.Offset;
import dev.teckel.model.source.rows.OrderBy;
import dev.teckel.model.source.rows.Sample;
import dev.teckel.model.source.rows.Split;
import dev.teckel.model.source.rows.Tail;
import dev.teckel.model.source.rows.Where;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The transformations that choose or order rows. */
final class RowSteps {
  private static final List<String> BUILT_IN_RULES = List.of("not_null", "unique");

  private enum Direction {
    ASC,
    DESC
  }

  private enum Nulls {
    FIRST,
    LAST
  }

  private RowSteps() {}

  static Where where(Step step) {
    AssetRef from = step.from();
    Value written = step.fields().required("filter");
    Expression filter = ExpressionValues.filter(written);
    return new Where(step.origin(), from, filter, ExpressionValues.views(filter, written));
  }

  static OrderBy orderBy(Step step) {
    return new OrderBy(
        step.origin(),
        step.from(),
        step.fields().required("columns").nonEmptyList(RowSteps::sortColumn));
  }

  static SortColumn sortColumn(Value value) {
    return value.either(
        name -> new SortColumn(name.column(), false, false),
        fields ->
            new SortColumn(
                fields.required("column").column(),
                fields.choice("direction", Direction.ASC) == Direction.DESC,
                fields.choice("nulls", Nulls.LAST) == Nulls.FIRST));
  }

  static Distinct distinct(Step step) {
    return new Distinct(step.origin(), step.from(), step.optionalColumns("columns"));
  }

  static Limit limit(Step step) {
    return new Limit(step.origin(), step.from(), count(step));
  }

  static Offset offset(Step step) {
    return new Offset(step.origin(), step.from(), count(step));
  }

  static Tail tail(Step step) {
    return new Tail(step.origin(), step.from(), count(step));
  }

  private static long count(Step step) {
    return YamlConstants.whole(step.fields().required("count"), 0, Long.MAX_VALUE);
  }

  static Sample sample(Step step) {
    Fields fields = step.fields();
    AssetRef from = step.from();
    Optional<Value> fraction = fields.optional("fraction");
    Optional<Value> lower = fields.optional("lowerBound");
    Optional<Value> upper = fields.optional("upperBound").map(bound -> bound.shaped("fraction"));
    if (fraction.isPresent() && (lower.isPresent() || upper.isPresent())) {
      fraction
          .get()
          .reject(
              ErrorCode.CONFLICTING_FIELDS,
              "has both a `fraction` and bounds, and can take only one");
    } else if (fraction.isEmpty() && upper.isEmpty()) {
      fields.lacks(
          ErrorCode.MISSING_FIELD, "needs `fraction` or `upperBound`", "fraction", "upperBound");
    }
    double lowerBound =
        lower.map(value -> YamlConstants.fraction(value, ErrorCode.FIELD)).orElse(0.0);
    Optional<Value> end = fraction.or(() -> upper);
    double upperBound =
        end.map(value -> YamlConstants.fraction(value, ErrorCode.FIELD)).orElse(1.0);
    if (upperBound <= lowerBound && lower.filter(Value::isBroken).isEmpty()) {
      end.ifPresent(
          value ->
              value.expected(
                  lower.isPresent() ? "a number above `lowerBound`" : "a number above 0"));
    }
    return new Sample(
        step.origin(),
        from,
        lowerBound,
        upperBound,
        fields.flag("withReplacement", false),
        fields.optional("seed").stream()
            .mapToLong(seed -> YamlConstants.whole(seed, Long.MIN_VALUE, Long.MAX_VALUE))
            .findFirst(),
        fields.flag("deterministicOrder", false));
  }

  static Split split(Step step) {
    AssetNames names = step.fields().owner().reading().assets();
    return new Split(
        step.origin(),
        step.from(),
        ExpressionValues.expression(step.fields().required("condition")),
        names.define(step.fields().required("pass")),
        names.define(step.fields().required("fail")));
  }

  static Assertion assertion(Step step) {
    Fields fields = step.fields();
    return new Assertion(
        step.origin(),
        step.from(),
        fields.objects("checks", RowSteps::rule),
        fields.choice("onFailure", Assertion.OnFailure.FAIL),
        FormatFields.rejects(fields));
  }

  private static Assertion.Rule rule(Fields fields) {
    Value rule =
        fields.required("rule").shaped("expression").described("not_null, unique, or a condition.");
    String text = rule.written();
    Optional<String> description = fields.text("description");
    if (BUILT_IN_RULES.contains(text)) {
      return new Assertion.Rule(
          rule.span(),
          text.equals("unique") ? Assertion.Kind.UNIQUE : Assertion.Kind.NOT_NULL,
          Optional.of(fields.required("column").column()),
          Optional.empty(),
          description);
    }
    Optional<ColumnName> column =
        fields
            .optional("column")
            .filter(name -> !name.shaped("column").written().isEmpty())
            .map(Value::column);
    // `not null` is a valid condition, which every row would fail.
    if (column.isPresent()
        && !text.equals(column.get().text())
        && Names.nearest(text, BUILT_IN_RULES).isPresent()) {
      rule.choice(BUILT_IN_RULES, Function.identity(), ErrorCode.INVALID_CHOICE);
    }
    return new Assertion.Rule(
        rule.span(),
        Assertion.Kind.CONDITION,
        column,
        Optional.of(ExpressionValues.expression(rule)),
        description);
  }

  static DropNa dropNa(Step step) {
    Fields fields = step.fields();
    return new DropNa(
        step.origin(),
        step.from(),
        step.optionalColumns("columns"),
        fields.choice("how", DropNa.How.ANY),
        fields.optional("minNonNulls").stream()
            .mapToInt(least -> YamlConstants.integer(least, 0))
            .findFirst());
  }
}
