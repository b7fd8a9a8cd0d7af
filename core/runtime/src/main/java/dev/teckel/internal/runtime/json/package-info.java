/** Writes maps, lists and plain values as JSON. */
@NullMarked
package dev.teckel.internal.runtime.json;

import org.jspecify.annotations.NullMarked;
