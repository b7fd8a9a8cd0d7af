/** What keeps a plan from the faults of DuckDB 2.0.0. Release 2.0.1 mends each of them. */
@NullMarked
package dev.teckel.internal.duckdb.fence;

import org.jspecify.annotations.NullMarked;
