/** The Polars backend, which turns a plan into calls of the Polars API. */
@NullMarked
package dev.teckel.internal.polars;

import org.jspecify.annotations.NullMarked;
