/**
 * The rules that choose a CSV file's layout, or refuse a doubtful one. {@link Detection} applies
 * them.
 */
@NullMarked
package dev.teckel.internal.files.read.csv.rule;

import org.jspecify.annotations.NullMarked;
