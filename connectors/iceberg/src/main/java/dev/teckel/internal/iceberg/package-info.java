/** Iceberg tables. Apache's library keeps their metadata, and the engine their rows. */
@NullMarked
package dev.teckel.internal.iceberg;

import org.jspecify.annotations.NullMarked;
