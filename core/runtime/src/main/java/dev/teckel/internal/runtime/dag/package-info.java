/** The graph of a pipeline's assets, and the part of it that a run needs. */
@NullMarked
package dev.teckel.internal.runtime.dag;

import org.jspecify.annotations.NullMarked;
