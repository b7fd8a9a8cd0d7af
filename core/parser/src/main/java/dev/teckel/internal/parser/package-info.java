/** Turns the text of documents into a valid pipeline, or into all of their errors. */
@NullMarked
package dev.teckel.internal.parser;

import org.jspecify.annotations.NullMarked;
