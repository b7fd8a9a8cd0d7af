/** An output's way into its table: staging, the one transaction, and its state. */
@NullMarked
package dev.teckel.internal.jdbc.write;

import org.jspecify.annotations.NullMarked;
