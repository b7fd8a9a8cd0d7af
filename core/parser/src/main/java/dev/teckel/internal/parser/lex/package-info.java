/** Text with its places in a document, and the tokens of expressions, types and queries. */
@NullMarked
package dev.teckel.internal.parser.lex;

import org.jspecify.annotations.NullMarked;
