/** The embedded database: its start, its threads and its connections. */
@NullMarked
package dev.teckel.internal.duckdb.engine;

import org.jspecify.annotations.NullMarked;
