package dev.teckel.model.type;

/** The type of a value. {@code toString} gives the canonical name, as {@code typeof} does. */
public sealed interface DataType permits SimpleType, DecimalType, ArrayType, MapType, StructType {
  /** Whether this is {@code byte}, {@code short}, {@code integer} or {@code long}. */
  default boolean isWhole() {
    return this == SimpleType.BYTE
        || this == SimpleType.SHORT
        || this == SimpleType.INTEGER
        || this == SimpleType.LONG;
  }

  /** Whether this is {@code float} or {@code double}. */
  default boolean isFloating() {
    return this == SimpleType.FLOAT || this == SimpleType.DOUBLE;
  }

  /** Whether this is a whole, floating or decimal number. */
  default boolean isNumeric() {
    return isWhole() || isFloating() || this instanceof DecimalType;
  }

  /** Whether this is {@code date}, {@code timestamp_ntz} or {@code timestamp}. */
  default boolean isDateOrTimestamp() {
    return this == SimpleType.DATE
        || this == SimpleType.TIMESTAMP_NTZ
        || this == SimpleType.TIMESTAMP;
  }

  /** Whether this is an interval of any kind. */
  default boolean isInterval() {
    return this == SimpleType.MONTH_INTERVAL
        || this == SimpleType.DAY_INTERVAL
        || this == SimpleType.TIME_INTERVAL
        || this == SimpleType.MIXED_INTERVAL;
  }
}
