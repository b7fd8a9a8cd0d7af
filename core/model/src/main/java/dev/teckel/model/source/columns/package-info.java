/** Transformations that change columns, row by row. */
@NullMarked
package dev.teckel.model.source.columns;

import org.jspecify.annotations.NullMarked;
