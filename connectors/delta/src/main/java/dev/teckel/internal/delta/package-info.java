/** Delta tables. Delta Kernel reads and writes the log, and the engine the data files. */
@NullMarked
package dev.teckel.internal.delta;

import org.jspecify.annotations.NullMarked;
