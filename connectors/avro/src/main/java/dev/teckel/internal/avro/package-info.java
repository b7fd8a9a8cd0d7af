/** Reads and writes Avro's container files. */
@NullMarked
package dev.teckel.internal.avro;

import org.jspecify.annotations.NullMarked;
