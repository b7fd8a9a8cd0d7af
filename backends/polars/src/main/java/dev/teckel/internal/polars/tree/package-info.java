/** Calls of the Polars API as data. */
@NullMarked
package dev.teckel.internal.polars.tree;

import org.jspecify.annotations.NullMarked;
