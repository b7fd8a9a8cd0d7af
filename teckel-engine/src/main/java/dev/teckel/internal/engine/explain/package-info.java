/** Shows a pipeline's graph without running it. */
@NullMarked
package dev.teckel.internal.engine.explain;

import org.jspecify.annotations.NullMarked;
