/** Transformations that choose or order rows. */
@NullMarked
package dev.teckel.model.source.rows;

import org.jspecify.annotations.NullMarked;
