package dev.teckel.model.type;

/** The types without parameters. {@code char(n)} and {@code varchar(n)} are {@link #STRING}. */
public enum SimpleType implements DataType {
  /** The type of a bare NULL, which widens to every other. */
  NULL("null"),
  BOOLEAN("boolean"),
  BYTE("byte"),
  SHORT("short"),
  INTEGER("integer"),
  LONG("long"),
  FLOAT("float"),
  DOUBLE("double"),
  STRING("string"),
  BINARY("binary"),
  DATE("date"),
  TIMESTAMP_NTZ("timestamp_ntz"),
  TIMESTAMP("timestamp"),
  TIME("time"),
  VARIANT("variant"),
  /** Years and months. */
  MONTH_INTERVAL("interval year to month"),
  /** Whole days: a {@link #TIME_INTERVAL} in all but that a date plus one is still a date. */
  DAY_INTERVAL("interval day to second"),
  /** Days and smaller units. */
  TIME_INTERVAL("interval day to second"),
  /** Months together with days or smaller units. */
  MIXED_INTERVAL("interval");
  private final String canonicalName;

  SimpleType(String canonicalName) {
    this.canonicalName = canonicalName;
  }

  @Override
  public String toString() {
    return canonicalName;
  }
}
