/** Turns lazy relations into the queries that an engine runs. */
@NullMarked
package dev.teckel.internal.plan.run;

import org.jspecify.annotations.NullMarked;
