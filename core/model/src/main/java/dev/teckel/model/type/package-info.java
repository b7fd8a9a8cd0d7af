/** The types of values (§10), and tables of them. */
@NullMarked
package dev.teckel.model.type;

import org.jspecify.annotations.NullMarked;
