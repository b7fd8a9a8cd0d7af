/** What reading and writing share: an Iceberg table's files, versions and types. */
@NullMarked
package dev.teckel.internal.iceberg.table;

import org.jspecify.annotations.NullMarked;
