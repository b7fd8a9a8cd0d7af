/** Finds an output's sink, and has those of files on a disk, in a bucket or on standard output. */
@NullMarked
package dev.teckel.internal.runtime.output.sink;

import org.jspecify.annotations.NullMarked;
