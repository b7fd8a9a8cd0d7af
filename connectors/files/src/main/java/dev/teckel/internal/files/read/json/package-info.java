/** Settles the framing, the columns and the types of JSON files. */
@NullMarked
package dev.teckel.internal.files.read.json;

import org.jspecify.annotations.NullMarked;
