/** DuckDB's dialect. */
@NullMarked
package dev.teckel.internal.duckdb.sql;

import org.jspecify.annotations.NullMarked;
