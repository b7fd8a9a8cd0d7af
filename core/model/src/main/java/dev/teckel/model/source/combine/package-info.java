/** Transformations of several assets. */
@NullMarked
package dev.teckel.model.source.combine;

import org.jspecify.annotations.NullMarked;
