/** The functions that a document defines. */
@NullMarked
package dev.teckel.internal.parser.macro;

import org.jspecify.annotations.NullMarked;
