/** Writes an output's files to an Iceberg table, and commits them. */
@NullMarked
package dev.teckel.internal.iceberg.write;

import org.jspecify.annotations.NullMarked;
