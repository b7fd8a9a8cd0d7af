/** Programs, plans and expressions as text. */
@NullMarked
package dev.teckel.internal.plan.print;

import org.jspecify.annotations.NullMarked;
