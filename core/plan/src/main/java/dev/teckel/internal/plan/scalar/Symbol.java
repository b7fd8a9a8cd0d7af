package dev.teckel.internal.plan.scalar;

import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.util.List;

/**
 * The identity of a column or variable. It has no name until it is rendered, and equals only
 * itself.
 */
public final class Symbol implements Scalar {
  private final DataType type;

  private final boolean ordinal;
  private final List<TextSource> textSources;

  public Symbol(DataType type) {
    this(type, false, List.of());
  }

  private Symbol(DataType type, boolean ordinal, List<TextSource> textSources) {
    this.type = type;
    this.ordinal = ordinal;
    this.textSources = textSources;
  }

  /** For a column of an input. */
  public static Symbol reading(DataType type, List<TextSource> textSources) {
    return new Symbol(type, false, textSources);
  }

  /** For the values of an expression. */
  public static Symbol holding(Scalar value) {
    return holding(value.type(), List.of(value));
  }

  /** For values that are each taken from one of some expressions. */
  public static Symbol holding(DataType type, List<? extends Scalar> values) {
    return reading(type, type == SimpleType.STRING ? TextSources.of(values) : List.of());
  }

  /**
   * A hidden number that gives each row its place, so that an order that ends in it has no ties.
   */
  public static Symbol ordinal() {
    return new Symbol(SimpleType.LONG, true, List.of());
  }

  List<TextSource> textSources() {
    return textSources;
  }

  public boolean isOrdinal() {
    return ordinal;
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  public List<Scalar> children() {
    return List.of();
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.visitSymbol(this);
  }
}
