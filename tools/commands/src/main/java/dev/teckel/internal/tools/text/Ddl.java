package dev.teckel.internal.tools.text;

import dev.teckel.api.ComponentContext;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.model.type.DataType;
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
    return TypeTrees.text(type, name -> ComponentContext.quoteName(name) + " ", ", ");
  }
}
