/** Errors and warnings as values, with their places in a document. */
@NullMarked
package dev.teckel.model.diagnostic;

import org.jspecify.annotations.NullMarked;
