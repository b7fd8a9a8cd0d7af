/** Reads a version of a Delta table, without its deleted rows. */
@NullMarked
package dev.teckel.internal.delta.read;

import org.jspecify.annotations.NullMarked;
