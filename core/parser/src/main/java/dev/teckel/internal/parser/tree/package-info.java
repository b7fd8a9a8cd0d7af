/** Walks the syntax trees of expressions, queries and steps. */
@NullMarked
package dev.teckel.internal.parser.tree;

import org.jspecify.annotations.NullMarked;
