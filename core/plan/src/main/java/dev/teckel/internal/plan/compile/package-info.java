/** Turns lazy relations into the statements of a program. */
@NullMarked
package dev.teckel.internal.plan.compile;

import org.jspecify.annotations.NullMarked;
