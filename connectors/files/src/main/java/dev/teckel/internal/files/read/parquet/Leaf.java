package dev.teckel.internal.files.read.parquet;

import dev.teckel.model.type.DecimalType;
import java.util.Optional;

/**
 * A column of a Parquet file, or a part of a nested one, that holds no others.
 *
 * @param column the name of the outermost column
 * @param physical the number of its physical type
 * @param digits of a decimal
 * @param perSecond the units of a timestamp in a second
 * @param repetition the highest repetition level
 * @param definition the highest definition level
 * @param arrowType the kind of time that it counts, where Parquet itself sees only a whole number
 */
public record Leaf(
    String column,
    int physical,
    Annotation annotation,
    int digits,
    long perSecond,
    int repetition,
    int definition,
    Optional<String> arrowType) {
  static final int INT32 = 1;
  static final int INT64 = 2;
  static final int BYTES = 6;
  static final int FIXED_LENGTH = 7;

  public boolean isWideDecimal() {
    return annotation == Annotation.DECIMAL && digits > DecimalType.MAX_PRECISION;
  }

  public boolean isTimestamp() {
    return annotation == Annotation.INT96
        || annotation == Annotation.INSTANT
        || annotation == Annotation.LOCAL_TIMESTAMP;
  }

  public boolean isInt32() {
    return physical == INT32;
  }

  boolean isText() {
    return physical >= BYTES && annotation != Annotation.DECIMAL;
  }

  boolean isBareNumber() {
    return annotation == Annotation.NONE && (physical == INT32 || physical == INT64);
  }

  Leaf withArrowType(Optional<String> type) {
    return new Leaf(column, physical, annotation, digits, perSecond, repetition, definition, type);
  }
}
