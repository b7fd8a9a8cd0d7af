/** Renders plans as SQL, for a dialect to refine. */
@NullMarked
package dev.teckel.internal.plan.sql;

import org.jspecify.annotations.NullMarked;
