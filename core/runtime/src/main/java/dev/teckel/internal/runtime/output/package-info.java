/** Stages the outputs of a run, and publishes all of them or none. */
@NullMarked
package dev.teckel.internal.runtime.output;

import org.jspecify.annotations.NullMarked;
