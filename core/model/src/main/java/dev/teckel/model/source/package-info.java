/** The sealed {@link dev.teckel.model.source.Source}, and the parts that its variants share. */
@NullMarked
package dev.teckel.model.source;

import org.jspecify.annotations.NullMarked;
