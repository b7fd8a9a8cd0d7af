/** Transformations that speak to the engine, or leave the language. */
@NullMarked
package dev.teckel.model.source.execution;

import org.jspecify.annotations.NullMarked;
