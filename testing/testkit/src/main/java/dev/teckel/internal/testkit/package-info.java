/** Reads, runs and judges conformance cases, as {@code testing/conformance/run} does. */
@NullMarked
package dev.teckel.internal.testkit;

import org.jspecify.annotations.NullMarked;
