/** Tells from a plan how its result follows from the files that it reads, one by one. */
@NullMarked
package dev.teckel.internal.plan.increment;

import org.jspecify.annotations.NullMarked;
