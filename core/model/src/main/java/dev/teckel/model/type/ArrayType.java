package dev.teckel.model.type;

/** A sequence of values of one type. */
public record ArrayType(DataType element) implements DataType {
  @Override
  public String toString() {
    return "array<" + element + ">";
  }
}
