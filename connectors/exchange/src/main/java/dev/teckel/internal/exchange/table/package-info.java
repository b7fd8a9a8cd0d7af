/** What the table formats share: their files, their options, and the rules of their columns. */
@NullMarked
package dev.teckel.internal.exchange.table;

import org.jspecify.annotations.NullMarked;
