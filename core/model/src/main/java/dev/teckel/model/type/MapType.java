package dev.teckel.model.type;

/** Values under distinct keys, none of them NULL. */
public record MapType(DataType key, DataType value) implements DataType {
  @Override
  public String toString() {
    return "map<" + key + "," + value + ">";
  }
}
