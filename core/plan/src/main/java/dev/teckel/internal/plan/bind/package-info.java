/** Resolves names and types: from the syntax of an expression to a typed one over a relation. */
@NullMarked
package dev.teckel.internal.plan.bind;

import org.jspecify.annotations.NullMarked;
