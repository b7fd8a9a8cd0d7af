/** A run's session on the server, and its failures. */
@NullMarked
package dev.teckel.internal.spark.session;

import org.jspecify.annotations.NullMarked;
