/** Runs plans on Spark, through its Connect client. */
@NullMarked
package dev.teckel.internal.spark;

import org.jspecify.annotations.NullMarked;
