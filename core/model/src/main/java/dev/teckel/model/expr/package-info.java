/** The syntax tree of the expression language (§9). */
@NullMarked
package dev.teckel.model.expr;

import org.jspecify.annotations.NullMarked;
