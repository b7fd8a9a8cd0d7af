/** Settles the dialect, the row widths and the types of CSV files. */
@NullMarked
package dev.teckel.internal.files.read.csv;

import org.jspecify.annotations.NullMarked;
