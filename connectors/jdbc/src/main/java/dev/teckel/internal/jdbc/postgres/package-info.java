/** What PostgreSQL does in its own way. */
@NullMarked
package dev.teckel.internal.jdbc.postgres;

import org.jspecify.annotations.NullMarked;
