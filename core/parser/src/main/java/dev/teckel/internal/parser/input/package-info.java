/** What the parser is given: documents, their variables, and ways to ask for all else. */
@NullMarked
package dev.teckel.internal.parser.input;

import org.jspecify.annotations.NullMarked;
