/** Reads and writes the tables of databases. */
@NullMarked
package dev.teckel.internal.jdbc;

import org.jspecify.annotations.NullMarked;
