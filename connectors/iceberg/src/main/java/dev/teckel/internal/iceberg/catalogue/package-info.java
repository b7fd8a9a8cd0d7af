/** The catalogues that name a table's current metadata. */
@NullMarked
package dev.teckel.internal.iceberg.catalogue;

import org.jspecify.annotations.NullMarked;
