/** The executor, which takes a pipeline through a backend. */
@NullMarked
package dev.teckel.internal.engine;

import org.jspecify.annotations.NullMarked;
