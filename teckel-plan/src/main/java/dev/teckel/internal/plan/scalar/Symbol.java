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

  public Symbol(DataType type) {
    this(type, false);
  }

  private Symbol(DataType type, boolean ordinal) {
    this.type = type;
    this.ordinal = ordinal;
  }

  /**
   * A hidden number that gives each row its place, so that an order that ends in it has no ties.
   */
  public static Symbol ordinal() {
    return new Symbol(SimpleType.LONG, true);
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
