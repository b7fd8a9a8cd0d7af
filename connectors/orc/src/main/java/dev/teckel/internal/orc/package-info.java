/** Reads and writes ORC files. */
@NullMarked
package dev.teckel.internal.orc;

import org.jspecify.annotations.NullMarked;
