/** Settles the framing, the columns and the types of JSON files. */
@NullMarked
package dev.teckel.internal.io.read.json;

import org.jspecify.annotations.NullMarked;
