/** Names, logins and single statements, in plain JDBC. */
@NullMarked
package dev.teckel.internal.jdbc.sql;

import org.jspecify.annotations.NullMarked;
