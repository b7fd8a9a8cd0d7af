/** The options of inputs and outputs, as documents give them. */
@NullMarked
package dev.teckel.internal.files.option;

import org.jspecify.annotations.NullMarked;
