package dev.teckel.internal.files.read;

import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.StructType;
import java.util.stream.Collectors;

/** Types as the option {@code schema} takes them. */
public final class SchemaText {
  private SchemaText() {}

  public static String of(DataType type) {
    if (type instanceof StructType struct) {
      return struct.fields().stream()
          .map(field -> "`" + field.name().replace("`", "``") + "`:" + of(field.type()))
          .collect(Collectors.joining(",", "struct<", ">"));
    }
    if (type instanceof ArrayType array) {
      return "array<" + of(array.element()) + ">";
    }
    return type instanceof MapType map
        ? "map<" + of(map.key()) + "," + of(map.value()) + ">"
        : type.toString();
  }
}
