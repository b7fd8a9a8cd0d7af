package dev.teckel.internal.files.read;

import dev.teckel.model.type.DataType;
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
    String name, DataType type, Optional<String> target, Optional<String> nativeType) {
  /** A column of a text file. */
  public static StoredColumn text(String name, DataType type, Optional<String> target) {
    return new StoredColumn(name, type, target, Optional.empty());
  }

  /** The same column, filling another one or none. */
  public StoredColumn withTarget(Optional<String> newTarget) {
    return new StoredColumn(name, type, newTarget, nativeType);
  }
}
