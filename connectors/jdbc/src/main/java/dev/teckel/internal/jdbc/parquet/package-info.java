/** Writes the plainest Parquet, for rows that only pass through the scratch folder. */
@NullMarked
package dev.teckel.internal.jdbc.parquet;

import org.jspecify.annotations.NullMarked;
