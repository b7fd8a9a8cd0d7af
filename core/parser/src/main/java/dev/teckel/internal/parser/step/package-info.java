/** Reads the 45 transformations (§8), one method for each. */
@NullMarked
package dev.teckel.internal.parser.step;

import org.jspecify.annotations.NullMarked;
