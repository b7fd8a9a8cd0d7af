/** Expressions as Polars expressions. */
@NullMarked
package dev.teckel.internal.polars.scalar;

import org.jspecify.annotations.NullMarked;
