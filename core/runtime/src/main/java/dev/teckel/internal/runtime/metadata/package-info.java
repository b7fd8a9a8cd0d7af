/** Carries tags through the graph, and checks declared columns. */
@NullMarked
package dev.teckel.internal.runtime.metadata;

import org.jspecify.annotations.NullMarked;
