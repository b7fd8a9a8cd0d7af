package dev.teckel.internal.jdbc;

/** The formats in which the engine writes rows for a {@link Load}. */
public enum LoadFormat {
  JSON,
  CSV,
  PARQUET
}
