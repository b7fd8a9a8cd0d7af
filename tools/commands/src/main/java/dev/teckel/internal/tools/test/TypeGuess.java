package dev.teckel.internal.tools.test;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.tools.text.Instants;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Gives a type to values that have no declared one, and never one that loses anything. */
final class TypeGuess {
  private static final Pattern STARTS_AS_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d.*");

  private final boolean dates;

  /**
   * @param dates whether text may be a date or a timestamp, as it never is in a JSON file
   */
  TypeGuess(boolean dates) {
    this.dates = dates;
  }

  StructType of(Table table) {
    return TypeTrees.structOf(
        table.columns(),
        name -> name,
        name -> of(table.rows().stream().map(row -> row.get(name)).toList()));
  }

  private DataType of(List<Datum> all) {
    List<Datum> values = all.stream().filter(value -> !(value instanceof Datum.Null)).toList();
    if (values.isEmpty() || values.stream().map(Object::getClass).distinct().count() > 1) {
      return SimpleType.STRING;
    }
    if (values.get(0) instanceof Datum.Items) {
      return new ArrayType(
          of(values.stream().flatMap(value -> ((Datum.Items) value).items().stream()).toList()));
    }
    if (values.get(0) instanceof Datum.Fields) {
      StructType struct = of(Table.of(values.stream().map(Datum.Fields.class::cast).toList()));
      return struct.fields().isEmpty() ? SimpleType.STRING : struct;
    }
    Set<SimpleType> types =
        values.stream().map(value -> of((Datum.Cell) value)).collect(Collectors.toSet());
    if (types.equals(Set.of(SimpleType.LONG, SimpleType.DOUBLE))) {
      return SimpleType.DOUBLE;
    }
    if (types.equals(Set.of(SimpleType.DATE, SimpleType.TIMESTAMP))) {
      return SimpleType.TIMESTAMP;
    }
    return types.size() == 1 ? types.iterator().next() : SimpleType.STRING;
  }

  private SimpleType of(Datum.Cell cell) {
    String text = cell.text();
    if (cell.isNumber()) {
      return !text.matches("-?\\d+")
          ? SimpleType.DOUBLE
          : new BigDecimal(text).toBigInteger().bitLength() < Long.SIZE
              ? SimpleType.LONG
              : SimpleType.STRING;
    }
    if (cell.isBoolean()) {
      return SimpleType.BOOLEAN;
    }
    if (dates
        && cell.bare()
        && STARTS_AS_DATE.matcher(text).matches()
        && Instants.parse(text).isPresent()) {
      return text.contains(":") ? SimpleType.TIMESTAMP : SimpleType.DATE;
    }
    return SimpleType.STRING;
  }
}
