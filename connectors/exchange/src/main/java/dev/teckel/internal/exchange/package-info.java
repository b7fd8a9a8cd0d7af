/**
 * Rows to and from the Parquet files that connectors exchange with an engine.
 *
 * <p>A row is an {@code Object[]} with one value for each column. A value is null, or:
 *
 * <ul>
 *   <li>a {@code Boolean}, {@code Float}, {@code Double} or {@code BigDecimal} for those types;
 *   <li>an {@code Integer} for a byte, short or integer, and for a date as days since 1970;
 *   <li>a {@code Long} for a long, and for a time or either timestamp as microseconds;
 *   <li>a {@code byte[]} for a binary, and for a string or a variant's JSON in UTF-8;
 *   <li>a {@code List} for an array, and an {@code Object[]} for a struct;
 *   <li>for a map, a {@code List} of entries, each an {@code Object[]} of key and value.
 * </ul>
 *
 * <p>Intervals and a bare NULL are strings, as in every Parquet file that Teckel writes.
 */
@NullMarked
package dev.teckel.internal.exchange;

import org.jspecify.annotations.NullMarked;
