/** Rewrites that give DuckDB less to do, and change no result. */
@NullMarked
package dev.teckel.internal.duckdb.tune;

import org.jspecify.annotations.NullMarked;
