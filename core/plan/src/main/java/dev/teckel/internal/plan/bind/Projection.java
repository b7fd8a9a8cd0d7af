package dev.teckel.internal.plan.bind;

import dev.teckel.internal.plan.scalar.Composites;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.type.StructType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Gathers the expressions that one projection computes. */
public final class Projection {
  private final Map<Symbol, Scalar> computed = new LinkedHashMap<>();

  /** A symbol that holds the value once the projection is applied. */
  public Symbol symbol(Scalar value) {
    if (value instanceof Symbol symbol) {
      return symbol;
    }
    Symbol symbol = Symbol.holding(value);
    computed.put(symbol, value);
    return symbol;
  }

  public Column column(String name, Scalar value) {
    return Column.of(name, symbol(value));
  }

  /** A column for each field of a struct. */
  List<Column> fields(Scalar struct) {
    List<String> names = ((StructType) struct.type()).names();
    return IntStream.range(0, names.size())
        .mapToObj(i -> column(names.get(i), Composites.field(struct, i)))
        .toList();
  }

  /** A column that keeps its name and takes a new value. */
  public Column changed(Column column, Scalar value) {
    return value.equals(column.symbol())
        ? column
        : new Column(column.bare(), symbol(value), List.of(), column.prefix());
  }

  public Relation applyTo(Relation input) {
    return input.extend(computed);
  }

  /** The input with exactly these columns. */
  public Relation show(Relation input, List<Column> columns) {
    return applyTo(input).showing(columns);
  }
}
