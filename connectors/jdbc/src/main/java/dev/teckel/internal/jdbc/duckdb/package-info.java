/** What a database file of DuckDB does in its own way. */
@NullMarked
package dev.teckel.internal.jdbc.duckdb;

import org.jspecify.annotations.NullMarked;
