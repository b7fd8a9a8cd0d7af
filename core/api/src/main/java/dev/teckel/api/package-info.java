/** Runs, explains and validates pipelines. Start at {@link dev.teckel.api.Teckel}. */
@NullMarked
package dev.teckel.api;

import org.jspecify.annotations.NullMarked;
