/** Builds the ordinary steps in which checks, lookups and enrichment reach a backend. */
@NullMarked
package dev.teckel.internal.engine.steps;

import org.jspecify.annotations.NullMarked;
