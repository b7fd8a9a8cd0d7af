/** Runs the conformance cases against a backend, as JUnit tests. */
@NullMarked
package dev.teckel.testkit;

import org.jspecify.annotations.NullMarked;
