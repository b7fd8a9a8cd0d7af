/** Named rules over a pruned plan: those for every engine, and those that some pick. */
@NullMarked
package dev.teckel.internal.plan.rewrite;

import org.jspecify.annotations.NullMarked;
