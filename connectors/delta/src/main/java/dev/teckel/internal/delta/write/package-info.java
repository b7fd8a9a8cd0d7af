/** Changes a Delta table: stages and commits an output's files, and vacuums old ones. */
@NullMarked
package dev.teckel.internal.delta.write;

import org.jspecify.annotations.NullMarked;
