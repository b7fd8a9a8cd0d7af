/** The catalogue: every function, declared once and written in primitives. */
@NullMarked
package dev.teckel.internal.plan.function;

import org.jspecify.annotations.NullMarked;
