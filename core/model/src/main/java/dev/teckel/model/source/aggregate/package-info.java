/** Transformations that summarise rows. */
@NullMarked
package dev.teckel.model.source.aggregate;

import org.jspecify.annotations.NullMarked;
