/** Finds and runs the tests of pipelines. */
@NullMarked
package dev.teckel.internal.tools.test;

import org.jspecify.annotations.NullMarked;
