/** Variables (§12) and secrets (§13): where they stand in a value, and what takes their place. */
@NullMarked
package dev.teckel.internal.parser.substitution;

import org.jspecify.annotations.NullMarked;
