package dev.teckel.internal.tools.text;

import dev.teckel.api.ComponentContext;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.StructType;
import java.util.stream.Collectors;

/** Writes columns as the option {@code schema} takes them. */
public final class Ddl {
  private Ddl() {}

  public static String of(StructType schema) {
    return schema.fields().stream()
        .map(field -> ComponentContext.quoteName(field.name()) + " " + type(field.type()))
        .collect(Collectors.joining(", "));
  }

  private static String type(DataType type) {
    if (type instanceof StructType struct) {
      return "struct<" + of(struct) + ">";
    }
    if (type instanceof MapType map) {
      return "map<" + type(map.key()) + ", " + type(map.value()) + ">";
    }
    return type instanceof ArrayType array
        ? "array<" + type(array.element()) + ">"
        : type.toString();
  }
}
