package dev.teckel.internal.files.read.parquet;

/**
 * What a Parquet file says of a column's bytes, as far as engines differ in what they make of it.
 */
public enum Annotation {
  NONE,
  ENUM,
  JSON,
  UUID,
  INTERVAL,
  VARIANT,
  DECIMAL,
  DATE,
  INSTANT,
  LOCAL_TIMESTAMP,
  /** An instant, as Spark and Hive store it. */
  INT96,
  GEOMETRY,
  /** One that every engine reads alike. */
  OTHER,
  /** One that is newer than this code. */
  UNKNOWN;

  // The fields of a SchemaElement.
  private static final int PHYSICAL_TYPE = 1;
  private static final int CONVERTED_TYPE = 6;
  private static final int LOGICAL_TYPE = 10;

  private static final int PHYSICAL_INT96 = 3;

  static Annotation of(Thrift element) {
    if (element.number(PHYSICAL_TYPE, -1) == PHYSICAL_INT96) {
      return INT96;
    }
    return element.has(LOGICAL_TYPE)
        ? ofLogical(element.struct(LOGICAL_TYPE))
        : ofConverted((int) element.number(CONVERTED_TYPE, -1));
  }

  private static Annotation ofLogical(Thrift union) {
    return switch (union.choice()) {
      case 1, 2, 3, 7, 10, 11, 13, 15 -> OTHER;
      case 4 -> ENUM;
      case 5 -> DECIMAL;
      case 6 -> DATE;
      case 8 -> union.struct(8).flag(1, true) ? INSTANT : LOCAL_TIMESTAMP;
      case 12 -> JSON;
      case 14 -> UUID;
      case 16 -> VARIANT;
      case 17, 18 -> GEOMETRY;
      default -> UNKNOWN;
    };
  }

  private static Annotation ofConverted(int number) {
    return switch (number) {
      case -1 -> NONE;
      case 4 -> ENUM;
      case 5 -> DECIMAL;
      case 6 -> DATE;
      case 9, 10 -> INSTANT;
      case 19 -> JSON;
      case 21 -> INTERVAL;
      default -> OTHER;
    };
  }
}
