/** Finds the components of custom steps, and applies what they describe. */
@NullMarked
package dev.teckel.internal.component;

import org.jspecify.annotations.NullMarked;
