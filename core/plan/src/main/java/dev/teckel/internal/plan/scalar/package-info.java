/** Typed expressions: what is left of the language once names, types and casts are settled. */
@NullMarked
package dev.teckel.internal.plan.scalar;

import org.jspecify.annotations.NullMarked;
