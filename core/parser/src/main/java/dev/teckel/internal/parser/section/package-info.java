/** Reads the top-level sections of a document (§4). */
@NullMarked
package dev.teckel.internal.parser.section;

import org.jspecify.annotations.NullMarked;
