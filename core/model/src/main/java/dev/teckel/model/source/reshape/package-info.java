/** Transformations that turn rows into columns, or columns into rows. */
@NullMarked
package dev.teckel.model.source.reshape;

import org.jspecify.annotations.NullMarked;
