/** Typed access to the values of a document, which collects errors instead of stopping at one. */
@NullMarked
package dev.teckel.internal.parser.read;

import org.jspecify.annotations.NullMarked;
