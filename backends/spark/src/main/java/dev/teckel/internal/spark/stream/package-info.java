/** Streams on Structured Streaming: sources, sinks, checkpoints and the life of a query. */
@NullMarked
package dev.teckel.internal.spark.stream;

import org.jspecify.annotations.NullMarked;
