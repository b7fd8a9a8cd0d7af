/** What an output asks for, and what the text that it continues looks like. */
@NullMarked
package dev.teckel.internal.files.write;

import org.jspecify.annotations.NullMarked;
