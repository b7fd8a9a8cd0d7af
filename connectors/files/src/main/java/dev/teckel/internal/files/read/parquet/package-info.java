/** Matches the columns of Parquet files, which an engine describes, and checks those in use. */
@NullMarked
package dev.teckel.internal.files.read.parquet;

import org.jspecify.annotations.NullMarked;
