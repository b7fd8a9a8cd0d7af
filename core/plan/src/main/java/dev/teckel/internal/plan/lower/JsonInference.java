package dev.teckel.internal.plan.lower;

import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.matches;
import static dev.teckel.internal.plan.scalar.Scalars.oneOf;
import static dev.teckel.internal.plan.scalar.Scalars.retype;
import static dev.teckel.internal.plan.scalar.Scalars.startsWith;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.VARIANT;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.internal.plan.value.Json;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The schema of a column of JSON, over every row and by the rules for JSON files. The engine does
 * the work, in one query for each level.
 */
final class JsonInference {
  private enum Kind {
    NONE,
    BOOLEAN,
    WHOLE,
    FRACTION,
    TEXT,
    OBJECT,
    ARRAY
  }

  private final Scope scope;
  private int depth;

  JsonInference(Scope scope) {
    this.scope = scope;
  }

  /** The members of the objects among the values, in order of first appearance. */
  StructType infer(Relation rows, Scalar json) {
    Projection parsed = new Projection();
    Symbol object = parsed.symbol(json);
    Symbol values = new Symbol(new ArrayType(VARIANT));
    Symbol key = new Symbol(STRING);
    Symbol position = new Symbol(LONG);
    Symbol ordinal = Symbol.ordinal();
    Symbol value = new Symbol(VARIANT);
    Relation members =
        parsed
            .applyTo(rows)
            .extend(Map.of(values, Json.values(object)))
            .unnest(Json.keys(object), key, position)
            .extend(Map.of(value, element(values, position)));
    members =
        members
            .numbered(members.order(), ordinal)
            .showing(List.of(Column.of("key", key), Column.of("value", value)))
            .shared();
    Map<String, Set<Kind>> kinds = kinds(members, key, value, ordinal);
    PivotLowerings.requireFewColumns(kinds.size(), scope.origin());
    Relation all = members;
    return TypeTrees.structOf(
        kinds.entrySet(),
        Map.Entry::getKey,
        member -> type(member.getValue(), all.filter(equal(key, text(member.getKey()))), value));
  }

  private Map<String, Set<Kind>> kinds(Relation rows, Scalar label, Symbol value, Symbol ordinal) {
    Projection projection = new Projection();
    List<Column> keys =
        List.of(projection.column("key", label), projection.column("kind", kindOf(value)));
    Symbol first = new Symbol(LONG);
    Relation found =
        projection
            .applyTo(rows)
            .aggregate(
                keys.stream().map(Column::symbol).toList(),
                Map.of(first, Measure.of(Reducer.MIN, ordinal)))
            .showing(keys)
            .orderedBy(List.of(SortKey.ascending(first)));
    Map<String, Set<Kind>> kinds = new LinkedHashMap<>();
    for (List<@Nullable Object> row :
        scope.planning().fetch(found, (Limits.COLUMNS + 1) * Kind.values().length).values()) {
      kinds
          .computeIfAbsent(String.valueOf(row.get(0)), unused -> EnumSet.noneOf(Kind.class))
          .add(Kind.valueOf(String.valueOf(row.get(1))));
    }
    return kinds;
  }

  private Scalar kindOf(Scalar value) {
    Scalar json = retype(value, STRING);
    List<Scalar.When> kinds =
        List.of(
            branch(equal(json, text("null")), Kind.NONE),
            branch(oneOf(json, "true", "false"), Kind.BOOLEAN),
            branch(startsWith(json, "{"), Kind.OBJECT),
            branch(startsWith(json, "["), Kind.ARRAY),
            branch(isNotNull(Casts.tryCast(json, LONG, scope.origin())), Kind.WHOLE),
            branch(matches(json, "^-?[0-9]+[.eE]"), Kind.FRACTION));
    return new Scalar.Case(kinds, text(Kind.TEXT.name()));
  }

  private static Scalar.When branch(Scalar condition, Kind kind) {
    return new Scalar.When(condition, text(kind.name()));
  }

  private DataType type(Set<Kind> kinds, Relation rows, Symbol value) {
    kinds.remove(Kind.NONE);
    if (kinds.contains(Kind.FRACTION)) {
      kinds.remove(Kind.WHOLE);
    }
    if (++depth > Limits.VALUE_NESTING) {
      throw Problems.failed(
          scope.origin(),
          ErrorCode.LIMIT,
          "finds JSON nested more than " + Limits.VALUE_NESTING + " deep",
          "declare a `schema` with the levels that you need");
    }
    DataType type =
        switch (kinds.size() == 1 ? kinds.iterator().next() : Kind.TEXT) {
          case NONE, TEXT -> STRING;
          case BOOLEAN -> SimpleType.BOOLEAN;
          case WHOLE -> LONG;
          case FRACTION -> DOUBLE;
          case OBJECT -> infer(rows, value);
          case ARRAY -> elements(rows, value);
        };
    depth--;
    return type instanceof StructType struct && struct.fields().isEmpty() ? STRING : type;
  }

  private DataType elements(Relation rows, Symbol array) {
    Symbol element = new Symbol(VARIANT);
    Symbol position = new Symbol(LONG);
    Relation elements = rows.unnest(Json.elements(array), element, position);
    return new ArrayType(
        type(
            kinds(elements, text(""), element, position)
                .getOrDefault("", EnumSet.noneOf(Kind.class)),
            elements,
            element));
  }
}
