/** Outputs, written by the server. */
@NullMarked
package dev.teckel.internal.spark.write;

import org.jspecify.annotations.NullMarked;
