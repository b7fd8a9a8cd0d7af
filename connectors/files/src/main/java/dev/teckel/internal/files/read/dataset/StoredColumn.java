package dev.teckel.internal.files.read.dataset;

import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.util.Optional;

/**
 * A column as a file holds it.
 *
 * @param type what to read it as. It converts to the target's type without loss, struct fields by
 *     name.
 * @param target the dataset's column that it fills, if any
 * @param nativeType for Parquet, the type as the engine that described the file spells it
 */
public record StoredColumn(
    String name,
    DataType type,
    Optional<String> target,
    Optional<String> nativeType,
    Optional<Respelling> respelling) {
  public StoredColumn(
      String name, DataType type, Optional<String> target, Optional<String> nativeType) {
    this(name, type, target, nativeType, Optional.empty());
  }

  /** A column of a CSV file that is read as strings, of which the engine then makes values. */
  public static StoredColumn respelled(String name, String target, Respelling how) {
    return new StoredColumn(
        name, SimpleType.STRING, Optional.of(target), Optional.empty(), Optional.of(how));
  }

  /** A column of a text file. */
  public static StoredColumn text(String name, DataType type, Optional<String> target) {
    return new StoredColumn(name, type, target, Optional.empty());
  }

  /** The same column, filling another one or none. */
  public StoredColumn withTarget(Optional<String> newTarget) {
    return new StoredColumn(name, type, newTarget, nativeType, respelling);
  }
}
