/** What MySQL and MariaDB do in their own way. */
@NullMarked
package dev.teckel.internal.jdbc.mysql;

import org.jspecify.annotations.NullMarked;
