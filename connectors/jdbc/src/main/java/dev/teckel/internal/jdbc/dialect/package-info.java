/** How any database is read and filled, which the package of each refines. */
@NullMarked
package dev.teckel.internal.jdbc.dialect;

import org.jspecify.annotations.NullMarked;
