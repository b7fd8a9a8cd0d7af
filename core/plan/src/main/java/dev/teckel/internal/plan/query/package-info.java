/** Queries and subqueries as operators. */
@NullMarked
package dev.teckel.internal.plan.query;

import org.jspecify.annotations.NullMarked;
