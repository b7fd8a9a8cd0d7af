/** The syntax of a query, neither resolved nor typed. */
@NullMarked
package dev.teckel.model.query;

import org.jspecify.annotations.NullMarked;
