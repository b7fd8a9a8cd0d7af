/** What an output asks for, and what the text that it continues looks like. */
@NullMarked
package dev.teckel.internal.io.write;

import org.jspecify.annotations.NullMarked;
