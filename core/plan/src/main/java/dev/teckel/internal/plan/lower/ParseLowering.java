package dev.teckel.internal.plan.lower;

import static dev.teckel.internal.plan.scalar.Composites.anyOf;
import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Composites.size;
import static dev.teckel.internal.plan.scalar.Composites.transform;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.concat;
import static dev.teckel.internal.plan.scalar.Scalars.greatest;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.isNull;
import static dev.teckel.internal.plan.scalar.Scalars.length;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.matches;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.oneOf;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.or;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.replaceMatches;
import static dev.teckel.internal.plan.scalar.Scalars.retype;
import static dev.teckel.internal.plan.scalar.Scalars.substring;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.VARIANT;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.internal.plan.value.Coercion;
import dev.teckel.internal.plan.value.DatePattern;
import dev.teckel.internal.plan.value.Json;
import dev.teckel.internal.plan.value.JsonCast;
import dev.teckel.internal.plan.value.Regexes;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.source.SchemaColumn;
import dev.teckel.model.source.columns.Parse;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Puts the fields of a JSON or CSV column in its place. What does not fit is NULL. */
final class ParseLowering {

  private final Parse step;
  private final Scope scope;
  private final Map<String, String> options = new HashMap<>();

  private ParseLowering(Parse step, Scope scope) {
    this.step = step;
    this.scope = scope;
    step.options().forEach((name, value) -> options.put(name.toLowerCase(Locale.ROOT), value));
  }

  static Relation lower(Parse step, Scope scope) {
    return new ParseLowering(step, scope).lower();
  }

  private Relation lower() {
    Relation input = scope.relation(step.from());
    Column column = scope.column(input, step.column());
    if (column.type() != STRING && column.type() != VARIANT && column.type() != SimpleType.NULL) {
      throw Coercion.expected("a string", column.symbol(), scope.at(step.column().span()));
    }
    if (step.schema().isEmpty()) {
      input = input.shared();
    }
    boolean json = step.format() == Parse.Format.JSON;
    Scalar string = retype(column.symbol(), STRING);
    Scalar parsed = json ? Json.parse(string) : csvFields(string);
    StructType schema =
        !step.schema().isEmpty()
            ? TypeTrees.structOf(
                step.schema(), declared -> declared.name().text(), SchemaColumn::type)
            : json ? new JsonInference(scope).infer(input, parsed) : positional(input, parsed);
    if (schema.fields().isEmpty()) {
      throw Problems.failed(
          scope.at(step.column().span()),
          ErrorCode.DATA,
          "finds no fields in `" + column.name() + "`",
          "check the column and the format, or declare a `schema`");
    }
    Projection parts = new Projection();
    Symbol fields =
        parts.symbol(json ? Json.members(Json.parseForMembers(string), schema.names()) : parsed);
    Projection projection = new Projection();
    List<Column> made = new ArrayList<>();
    List<Scalar> losses = new ArrayList<>();
    losses.add(
        json
            ? and(isNull(fields), not(matches(string, "^\\s*(?:null)?\\s*$")))
            : anyOf(
                fields,
                (value, at) -> and(less(whole(schema.fields().size()), at), isNotNull(value))));
    for (StructType.Field field : schema.fields()) {
      Scalar raw = element(fields, whole(made.size() + 1L));
      Column typed = projection.column(field.name(), typed(raw, field.type()));
      made.add(typed);
      if (!step.schema().isEmpty() && field.type() != STRING) {
        losses.add(and(isNull(typed.symbol()), isNotNull(json ? Json.string(raw) : raw)));
      }
    }
    List<Column> columns = new ArrayList<>(input.columns().all());
    int position = columns.indexOf(column);
    columns.remove(position);
    columns.addAll(position, made);
    Relation rows = projection.show(parts.applyTo(input), columns);
    return json || !step.schema().isEmpty() ? counting(rows, or(losses)) : rows;
  }

  /** The same rows, with a warning that counts those of which something was lost. */
  private Relation counting(Relation rows, Scalar loses) {
    Projection projection = new Projection();
    Column lost = projection.column("", loses);
    Relation shared =
        projection
            .show(rows, Stream.concat(rows.columns().all().stream(), Stream.of(lost)).toList())
            .shared();
    Symbol count = new Symbol(LONG);
    scope
        .planning()
        .audit(
            shared
                .aggregate(List.of(), Map.of(count, Measure.of(Reducer.COUNT).where(lost.symbol())))
                .showing(List.of(Column.of("", count))),
            row -> {
              if (row.get(0) instanceof Long found && found > 0) {
                scope.planning().report(warning(found));
              }
            });
    return shared.showing(rows.columns().all());
  }

  private Diagnostic warning(long rows) {
    return Diagnostic.warning(
            "asset `%s` could not parse all of `%s` in %s, and gives NULL for what does not fit"
                .formatted(step.name(), step.column().text(), rows == 1 ? "1 row" : rows + " rows"))
        .at(scope.origin());
  }

  private Scalar typed(Scalar field, DataType type) {
    Map<DataType, DatePattern> patterns = DatePattern.ofOptions(options, scope.origin());
    if (field.type() == VARIANT) {
      return new JsonCast(JsonCast.Fit.KIND, patterns, scope.origin()).convert(field, type);
    }
    DatePattern pattern = patterns.get(type);
    return pattern == null
        ? Casts.tryCast(field, type, scope.origin())
        : pattern.parse(field, type);
  }

  /**
   * The fields of one CSV line: quoted as in RFC 4180 or with the escape, and NULL if empty and
   * unquoted.
   */
  private Scalar csvFields(Scalar line) {
    String given = options.getOrDefault("sep", options.getOrDefault("delimiter", ","));
    String separator = character("sep", given.equals("\\t") ? "\t" : given);
    String quote = character("quote", options.getOrDefault("quote", "\""));
    String escape = character("escape", options.getOrDefault("escape", quote));
    String q = Regexes.quote(quote);
    String e = Regexes.quote(escape);
    String s = Regexes.quote(separator);
    String plain = "[^" + q + e + "]*";
    String escaped = e + (escape.equals(quote) ? q : ".");
    String quoted = q + plain + "(?:" + escaped + plain + ")*" + q;
    // With `header`, each value starts with a line of names.
    Scalar record =
        options.getOrDefault("header", "").matches("(?i)true|1")
            ? replaceMatches(line, "^[^\\r\\n]*\\r?\\n", "")
            : line;
    Scalar raw =
        op(
            Op.REGEX_EXTRACT_ALL,
            new ArrayType(STRING),
            concat(op(Op.TRIM_END, STRING, record, text("\r\n")), text(separator)),
            text("(?s)(" + quoted + "|[^" + s + "]*)" + s));
    return transform(
        raw,
        (field, position) -> {
          Scalar inner =
              replaceMatches(
                  substring(field, whole(2), greatest(plus(length(field), -2), whole(0))),
                  e + "([" + q + e + "])",
                  "\\1");
          return ifElse(
              matches(field, "(?s)^" + quoted + "$"),
              inner,
              when(not(oneOf(field, "", options.getOrDefault("nullvalue", ""))), field));
        });
  }

  private String character(String option, String value) {
    if (value.codePointCount(0, value.length()) != 1) {
      throw scope.invalid(
          Span.NONE,
          ErrorCode.FIELD,
          "has `" + value + "` as its `" + option + "`",
          "give one character");
    }
    return value;
  }

  /** As many string columns as the longest line has fields. */
  private StructType positional(Relation input, Scalar fields) {
    Symbol widest = new Symbol(LONG);
    Relation width =
        input
            .aggregate(List.of(), Map.of(widest, Measure.of(Reducer.MAX, size(fields))))
            .showing(List.of(Column.of("width", widest)));
    long count =
        scope.planning().fetch(width, 1).values().get(0).get(0) instanceof Long found ? found : 0;
    PivotLowerings.requireFewColumns(count, scope.origin());
    return TypeTrees.structOf((int) count, i -> "_c" + i, i -> STRING);
  }
}
