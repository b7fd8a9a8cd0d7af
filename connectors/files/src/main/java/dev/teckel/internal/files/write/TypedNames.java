package dev.teckel.internal.files.write;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.util.Set;
import java.util.TreeSet;

/** The names that a format with a schema, such as Parquet, can hold. */
public final class TypedNames {
  private TypedNames() {}

  /** Refuses, at any depth, the names that some reader would change or lose. */
  public static void requireDistinct(DataType type, Origin origin) {
    if (!(type instanceof StructType struct)) {
      TypeTrees.parts(type).forEach(part -> requireDistinct(part, origin));
    } else {
      if (struct.fields().isEmpty()) {
        throw OutputProblems.failed(
            origin,
            ErrorCode.UNSUPPORTED,
            "has a struct without fields, which its format cannot hold",
            "drop it, or write JSON");
      }
      Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
      for (StructType.Field field : struct.fields()) {
        if (field.name().isEmpty()) {
          throw OutputProblems.failed(
              origin,
              ErrorCode.UNSUPPORTED,
              "has an empty name, which its format cannot hold",
              "rename it, or write JSON");
        }
        if (!seen.add(field.name())) {
          throw OutputProblems.invalid(
              origin,
              ErrorCode.DUPLICATE_COLUMN,
              "has `"
                  + field.name()
                  + "` and a name that differs only in case, which its format cannot tell apart",
              "rename one of them");
        }
        requireDistinct(field.type(), origin);
      }
    }
  }
}
