/** The operators of the plan. */
@NullMarked
package dev.teckel.internal.plan.node;

import org.jspecify.annotations.NullMarked;
