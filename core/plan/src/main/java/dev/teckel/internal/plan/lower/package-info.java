/** Each transformation, written once in the plan's operators. */
@NullMarked
package dev.teckel.internal.plan.lower;

import org.jspecify.annotations.NullMarked;
