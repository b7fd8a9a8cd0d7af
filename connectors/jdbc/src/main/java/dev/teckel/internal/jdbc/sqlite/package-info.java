/** What SQLite does in its own way. */
@NullMarked
package dev.teckel.internal.jdbc.sqlite;

import org.jspecify.annotations.NullMarked;
