/** What values mean: casts, coercion, comparison and arithmetic, built from primitives. */
@NullMarked
package dev.teckel.internal.plan.value;

import org.jspecify.annotations.NullMarked;
