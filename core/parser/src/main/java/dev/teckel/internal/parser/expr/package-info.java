/** The expression language and type names (§9, §10): parsing, printing and walking. */
@NullMarked
package dev.teckel.internal.parser.expr;

import org.jspecify.annotations.NullMarked;
