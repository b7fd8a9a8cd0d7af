/** Does only what is new to a destination, by the checkpoint that it keeps. */
@NullMarked
package dev.teckel.internal.execution.increment;

import org.jspecify.annotations.NullMarked;
