/** The enrich step: distinct keys, one HTTP call for each, and a lookup. */
@NullMarked
package dev.teckel.internal.runtime.enrich;

import org.jspecify.annotations.NullMarked;
