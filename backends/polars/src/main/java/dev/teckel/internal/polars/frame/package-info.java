/** Operators as calls on a lazy frame. */
@NullMarked
package dev.teckel.internal.polars.frame;

import org.jspecify.annotations.NullMarked;
