/** Reads datasets with DuckDB's own scans, which are told everything and guess nothing. */
@NullMarked
package dev.teckel.internal.duckdb.read;

import org.jspecify.annotations.NullMarked;
