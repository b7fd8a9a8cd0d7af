package dev.teckel.internal.parser.section;

import dev.teckel.internal.parser.expr.Subject;
import dev.teckel.internal.parser.literal.NumberLiterals;
import dev.teckel.internal.parser.read.ExpressionValues;
import dev.teckel.internal.parser.read.Fields;
import dev.teckel.internal.parser.read.FormatFields;
import dev.teckel.internal.parser.read.Value;
import dev.teckel.internal.parser.read.ValueSchema;
import dev.teckel.internal.parser.read.YamlConstants;
import dev.teckel.internal.parser.yaml.ScalarType;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.quality.Bounds;
import dev.teckel.model.quality.Check;
import dev.teckel.model.quality.Rule;
import dev.teckel.model.quality.Severity;
import dev.teckel.model.quality.Suite;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.type.DataType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Reads suites and their checks (§17). */
final class QualitySection {
  private enum Type {
    SCHEMA,
    COMPLETENESS,
    UNIQUENESS,
    VALIDITY,
    STATISTICAL,
    VOLUME,
    FRESHNESS,
    REFERENTIAL,
    CROSS_COLUMN,
    CUSTOM;

    String key() {
      return this == CROSS_COLUMN ? "crossColumn" : name().toLowerCase(Locale.ROOT);
    }

    boolean measuresFraction() {
      return this != SCHEMA && this != STATISTICAL && this != VOLUME && this != FRESHNESS;
    }
  }

  private QualitySection() {}

  static Suite suite(Value entry) {
    Subject subject =
        new Subject(
            Subjects.phrase(entry, "suite", entry.peekText("suite")), entry.peekText("target"));
    return entry
        .about(subject)
        .object(
            fields -> {
              fields.define("suite");
              Value name = fields.required("suite").described("Its name.");
              Severity severity = fields.choice("severity", Severity.ERROR);
              return new Suite(
                  name.span(),
                  name.nonEmptyText(),
                  fields.text("description"),
                  fields.required("target").asset(),
                  fields.optional("filter").map(ExpressionValues::expression),
                  fields.objects("checks", check -> check(check, severity)).stream()
                      .flatMap(Optional::stream)
                      .toList(),
                  FormatFields.rejects(fields));
            });
  }

  private static Optional<Check> check(Fields fields, Severity inherited) {
    Value name = fields.required("type");
    Type type = name.choice(List.of(Type.values()), Type::key, ErrorCode.UNKNOWN_CHECK);
    if (name.isBroken()) {
      fields.skipRest();
      if (fields.owner() instanceof ValueSchema schema) {
        describeTypes(schema);
      }
      return Optional.empty();
    }
    return Optional.of(check(type, name, fields, inherited));
  }

  private static void describeTypes(ValueSchema check) {
    for (Type type : Type.values()) {
      check
          .ofType(type.key())
          .object(own -> check(type, own.required("type"), own, Severity.ERROR));
    }
  }

  private static Check check(Type type, Value name, Fields fields, Severity inherited) {
    Rule rule = rule(type, fields);
    double threshold = 1;
    Optional<Check.Escalation> escalate = Optional.empty();
    if (type.measuresFraction()) {
      threshold = fields.optional("threshold").map(QualitySection::threshold).orElse(threshold);
      fields.describe("threshold", "The least share of the rows that must pass.");
      escalate =
          fields.object(
              "escalate",
              next ->
                  new Check.Escalation(
                      threshold(next.required("threshold")),
                      next.required("severity")
                          .choice(List.of(Severity.values()), ErrorCode.INVALID_CHOICE)));
    }
    return new Check(
        name.span(),
        rule,
        fields.choice("severity", inherited),
        threshold,
        escalate,
        fields.text("description"));
  }

  private static double threshold(Value value) {
    return YamlConstants.fraction(value, ErrorCode.INVALID_THRESHOLD);
  }

  private static Rule rule(Type type, Fields fields) {
    return switch (type) {
      case SCHEMA -> schema(fields);
      case COMPLETENESS -> new Rule.Completeness(column(fields));
      case UNIQUENESS -> new Rule.Uniqueness(fields.columns("columns"));
      case VALIDITY -> validity(fields);
      case STATISTICAL -> statistical(fields);
      case VOLUME -> volume(fields);
      case FRESHNESS -> freshness(fields);
      case REFERENTIAL -> referential(fields);
      case CROSS_COLUMN ->
          new Rule.CrossColumn(ExpressionValues.expression(fields.required("condition")));
      case CUSTOM -> new Rule.Custom(ExpressionValues.expression(fields.required("condition")));
    };
  }

  private static ColumnName column(Fields fields) {
    return fields.required("column").column();
  }

  private static Rule schema(Fields fields) {
    warnUnlessAny(fields, "columns", "types");
    Map<String, DataType> types =
        fields.optional("types").map(value -> value.map(ExpressionValues::type)).orElse(Map.of());
    return fields
        .object(
            "columns",
            columns ->
                new Rule.Schema(
                    columns.list("required", Value::text),
                    columns.list("forbidden", Value::text),
                    types))
        .orElse(new Rule.Schema(List.of(), List.of(), types));
  }

  private static Rule validity(Fields fields) {
    warnUnlessAny(fields, "acceptedValues", "range", "pattern", "format", "lengthBetween");
    return new Rule.Validity(
        column(fields),
        fields
            .optional("acceptedValues")
            .map(values -> values.nonEmptyList(YamlConstants::nonNull))
            .orElse(List.of()),
        fields.object(
            "range",
            range ->
                ordered(
                    range.owner(),
                    new Bounds(
                        number(range, "min"),
                        number(range, "max"),
                        range.flag("strictMin", false),
                        range.flag("strictMax", false)))),
        fields.optional("pattern").map(QualitySection::pattern),
        fields
            .optional("format")
            .map(
                format ->
                    format.choice(
                        List.of(Rule.Validity.Format.values()), ErrorCode.INVALID_CHOICE)),
        fields
            .optional("lengthBetween")
            .map(
                pair ->
                    between(pair, length -> BigDecimal.valueOf(YamlConstants.integer(length, 0)))));
  }

  private static String pattern(Value value) {
    String pattern = value.text();
    try {
      return Pattern.compile(pattern).pattern();
    } catch (PatternSyntaxException e) {
      value.reject(
          ErrorCode.FIELD,
          "has a `pattern` that is no regular expression: "
              + e.getDescription().toLowerCase(Locale.ROOT));
      return pattern;
    }
  }

  private static Rule statistical(Fields fields) {
    warnUnlessAny(fields, "mean", "min", "max", "sum", "stdev", "quantiles");
    Map<BigDecimal, Bounds> quantiles = new LinkedHashMap<>();
    fields
        .optional("quantiles")
        .map(value -> value.entries(QualitySection::quantile))
        .orElse(List.of())
        .forEach(quantile -> quantiles.put(quantile.getKey(), quantile.getValue()));
    return new Rule.Statistical(
        column(fields),
        bounds(fields, "mean"),
        bounds(fields, "min"),
        bounds(fields, "max"),
        bounds(fields, "sum"),
        bounds(fields, "stdev"),
        quantiles);
  }

  /** The key may be in quotes, as it must be in JSON. */
  private static Map.Entry<BigDecimal, Bounds> quantile(Value key, Value bounds) {
    ScalarType type = ScalarType.of(key.written());
    Optional<BigDecimal> level =
        Optional.of(key.written())
            .filter(text -> type == ScalarType.INTEGER || type == ScalarType.FLOAT)
            .flatMap(text -> NumberLiterals.literal(ScalarType.decimal(text), key.span()))
            .map(literal -> new BigDecimal(String.valueOf(literal.value())))
            .filter(number -> number.signum() >= 0 && number.compareTo(BigDecimal.ONE) <= 0);
    if (level.isEmpty()) {
      key.expected("a number from 0 to 1");
    }
    return Map.entry(level.orElse(BigDecimal.ZERO), bounds.object(QualitySection::bounds));
  }

  private static Rule volume(Fields fields) {
    warnUnlessAny(fields, "rowCount", "columnCount");
    return new Rule.Volume(bounds(fields, "rowCount"), bounds(fields, "columnCount"));
  }

  private static Rule freshness(Fields fields) {
    ColumnName column = column(fields);
    IsoDuration maxAge = IsoDuration.read(fields.required("maxAge"));
    return new Rule.Freshness(column, maxAge.days(), maxAge.time());
  }

  private static Rule referential(Fields fields) {
    ColumnName column = column(fields);
    return fields
        .required("reference")
        .object(
            reference ->
                new Rule.Referential(
                    column, reference.required("asset").asset(), column(reference)));
  }

  private static void warnUnlessAny(Fields fields, String... keys) {
    if (Arrays.stream(keys).allMatch(key -> fields.optional(key).isEmpty())) {
      Value check = fields.owner();
      String predicate =
          "has a check that always passes, since it gives none of " + String.join(", ", keys);
      check.reading().findings().warn(check.subject().warning(predicate, check.span()));
    }
  }

  private static Optional<Bounds> bounds(Fields fields, String key) {
    return fields.object(key, QualitySection::bounds);
  }

  /** Every bound that is given must hold, so of two for one end the tighter counts. */
  private static Bounds bounds(Fields fields) {
    fields.define("bounds");
    warnUnlessAny(fields, "min", "max", "between");
    Optional<Bounds> between =
        fields.optional("between").map(pair -> between(pair, YamlConstants::number));
    return ordered(
        fields.owner(),
        new Bounds(
            Stream.concat(number(fields, "min").stream(), between.flatMap(Bounds::min).stream())
                .max(Comparator.naturalOrder()),
            Stream.concat(number(fields, "max").stream(), between.flatMap(Bounds::max).stream())
                .min(Comparator.naturalOrder()),
            false,
            false));
  }

  private static Optional<BigDecimal> number(Fields fields, String key) {
    return fields.optional(key).flatMap(value -> sound(value, YamlConstants::number));
  }

  private static Optional<BigDecimal> sound(Value value, Function<Value, BigDecimal> reader) {
    return Optional.of(reader.apply(value)).filter(number -> !value.isBroken());
  }

  private static Bounds between(Value pair, Function<Value, BigDecimal> reader) {
    List<Optional<BigDecimal>> ends = pair.list(end -> sound(end, reader));
    if (pair instanceof ValueSchema schema) {
      schema.needs(2);
    }
    if (ends.size() != 2) {
      pair.reject(ErrorCode.FIELD, "needs exactly two numbers here, the least and the greatest");
    }
    Bounds bounds =
        ends.size() == 2 ? ordered(pair, new Bounds(ends.get(0), ends.get(1), false, false)) : null;
    return bounds == null || pair.isBroken()
        ? new Bounds(Optional.empty(), Optional.empty(), false, false)
        : bounds;
  }

  private static Bounds ordered(Value value, Bounds bounds) {
    if (bounds.min().flatMap(min -> bounds.max().map(min::compareTo)).orElse(0) > 0) {
      value.reject(ErrorCode.FIELD, "has a lower bound above its upper bound");
    }
    return bounds;
  }
}
