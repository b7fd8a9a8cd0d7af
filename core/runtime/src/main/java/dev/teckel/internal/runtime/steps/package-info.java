/** Builds the ordinary steps in which checks, lookups and enrichment reach a backend. */
@NullMarked
package dev.teckel.internal.runtime.steps;

import org.jspecify.annotations.NullMarked;
