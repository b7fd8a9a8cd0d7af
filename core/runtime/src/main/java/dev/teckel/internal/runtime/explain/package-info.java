/** Shows a pipeline's graph without running it. */
@NullMarked
package dev.teckel.internal.runtime.explain;

import org.jspecify.annotations.NullMarked;
