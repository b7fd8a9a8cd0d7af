package dev.teckel.internal.lsp.analysis;

import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.util.List;

/**
 * A column, or a field of a struct.
 *
 * @param prefix what tells it from another of its name, after a join; mostly empty
 * @param qualifiers the sides of the joins that it came through
 * @param origin the asset that computed it or gave it its name; empty if that is unknown
 */
public record KnownColumn(
    String name, String prefix, List<String> qualifiers, DataType type, String origin) {
  public KnownColumn {
    qualifiers = List.copyOf(qualifiers);
  }

  public String fullName() {
    return prefix.isEmpty() ? name : prefix + "." + name;
  }

  /** Those of a struct. */
  public List<KnownColumn> fields() {
    return type instanceof StructType struct
        ? struct.fields().stream()
            .map(field -> new KnownColumn(field.name(), "", List.of(), field.type(), origin))
            .toList()
        : List.of();
  }
}
