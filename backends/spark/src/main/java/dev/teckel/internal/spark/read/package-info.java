/** Inputs as views on the server. */
@NullMarked
package dev.teckel.internal.spark.read;

import org.jspecify.annotations.NullMarked;
