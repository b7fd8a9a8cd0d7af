/** The excel format. */
@NullMarked
package dev.teckel.internal.excel;

import org.jspecify.annotations.NullMarked;
