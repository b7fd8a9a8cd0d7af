/** The executor, which takes a pipeline through a backend. */
@NullMarked
package dev.teckel.internal.runtime;

import org.jspecify.annotations.NullMarked;
