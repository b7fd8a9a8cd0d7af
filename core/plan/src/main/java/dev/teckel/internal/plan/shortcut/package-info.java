/**
 * Rules that give the same values by a quicker way, for an engine that has every {@code Builtin}.
 */
@NullMarked
package dev.teckel.internal.plan.shortcut;

import org.jspecify.annotations.NullMarked;
