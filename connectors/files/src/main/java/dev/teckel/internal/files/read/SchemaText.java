package dev.teckel.internal.files.read;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.model.type.DataType;

/** Types as the option {@code schema} takes them. */
public final class SchemaText {
  private SchemaText() {}

  public static String of(DataType type) {
    return TypeTrees.text(type, name -> "`" + name.replace("`", "``") + "`:", ",");
  }
}
