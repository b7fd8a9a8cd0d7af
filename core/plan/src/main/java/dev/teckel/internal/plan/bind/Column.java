package dev.teckel.internal.plan.bind;

import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.type.DataType;
import java.util.List;
import java.util.stream.Stream;

/**
 * A column as a user sees it.
 *
 * @param bare its own name
 * @param qualifiers the sides of the joins that it came through unchanged, latest first
 * @param prefix what tells it from another column of the same bare name, as in {@code a.id}; empty
 *     if there is none
 */
public record Column(String bare, Symbol symbol, List<String> qualifiers, String prefix) {
  public static Column of(String name, Symbol symbol) {
    return new Column(name, symbol, List.of(), "");
  }

  /** The name in a result. */
  public String name() {
    return prefix.isEmpty() ? bare : prefix + "." + bare;
  }

  public DataType type() {
    return symbol.type();
  }

  public Column with(Symbol newSymbol) {
    return new Column(bare, newSymbol, qualifiers, prefix);
  }

  Column withPrefix(String newPrefix) {
    return new Column(bare, symbol, qualifiers, newPrefix);
  }

  /** The same column, which an asset's name now qualifies before any other. */
  public Column qualifiedBy(String asset) {
    if (asset.isEmpty()) {
      return this;
    }
    return new Column(
        bare,
        symbol,
        Stream.concat(Stream.of(asset), qualifiers.stream()).distinct().toList(),
        prefix);
  }
}
