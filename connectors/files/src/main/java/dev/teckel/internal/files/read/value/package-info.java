/** Tells what type a piece of text is, and respells it so that every engine reads it alike. */
@NullMarked
package dev.teckel.internal.files.read.value;

import org.jspecify.annotations.NullMarked;
