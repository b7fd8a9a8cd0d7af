/** Reads a snapshot of an Iceberg table, without its deleted rows. */
@NullMarked
package dev.teckel.internal.iceberg.read;

import org.jspecify.annotations.NullMarked;
