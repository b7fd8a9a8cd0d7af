/** The embedded DuckDB backend. */
@NullMarked
package dev.teckel.internal.duckdb;

import org.jspecify.annotations.NullMarked;
