package dev.teckel.model.type;

import java.util.List;
import java.util.stream.Collectors;

/** Named fields, in order. It is also the schema of a dataset. */
public record StructType(List<Field> fields) implements DataType {
  public StructType {
    fields = List.copyOf(fields);
  }

  /** A field of a struct, or a column of a dataset. */
  public record Field(String name, DataType type) {}

  /** The names of the fields, in order. */
  public List<String> names() {
    return fields.stream().map(Field::name).toList();
  }

  @Override
  public String toString() {
    return fields.stream()
        .map(field -> field.name() + ":" + field.type())
        .collect(Collectors.joining(",", "struct<", ">"));
  }
}
