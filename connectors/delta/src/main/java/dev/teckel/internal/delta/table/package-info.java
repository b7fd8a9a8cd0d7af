/** What reading and writing share: a Delta table's log, features, types and names. */
@NullMarked
package dev.teckel.internal.delta.table;

import org.jspecify.annotations.NullMarked;
