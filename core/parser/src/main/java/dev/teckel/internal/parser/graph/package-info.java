/** The order of assets, and the cycles that prevent one. */
@NullMarked
package dev.teckel.internal.parser.graph;

import org.jspecify.annotations.NullMarked;
