/** The values of numbers, dates and times as a document writes them. */
@NullMarked
package dev.teckel.internal.parser.literal;

import org.jspecify.annotations.NullMarked;
