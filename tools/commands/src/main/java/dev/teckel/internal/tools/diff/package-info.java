/** Compares two datasets, or what a run would write with what is there. */
@NullMarked
package dev.teckel.internal.tools.diff;

import org.jspecify.annotations.NullMarked;
