/** Runs compiled statements on an engine, and makes a backend of that. */
@NullMarked
package dev.teckel.internal.execution;

import org.jspecify.annotations.NullMarked;
