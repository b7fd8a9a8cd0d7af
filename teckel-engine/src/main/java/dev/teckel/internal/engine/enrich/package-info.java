/** The enrich step: distinct keys, one HTTP call for each, and a lookup. */
@NullMarked
package dev.teckel.internal.engine.enrich;

import org.jspecify.annotations.NullMarked;
