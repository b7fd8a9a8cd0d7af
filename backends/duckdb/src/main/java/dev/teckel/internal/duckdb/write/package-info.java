/** Writes the rows of a query as CSV, JSON or Parquet. */
@NullMarked
package dev.teckel.internal.duckdb.write;

import org.jspecify.annotations.NullMarked;
