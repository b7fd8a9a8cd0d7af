/** Rules that give the same values by a quicker way. An engine takes those that suit it. */
@NullMarked
package dev.teckel.internal.plan.shortcut;

import org.jspecify.annotations.NullMarked;
