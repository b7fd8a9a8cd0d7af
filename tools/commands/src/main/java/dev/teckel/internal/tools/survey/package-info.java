/** Learns the columns of every asset that can be planned here and now. */
@NullMarked
package dev.teckel.internal.tools.survey;

import org.jspecify.annotations.NullMarked;
