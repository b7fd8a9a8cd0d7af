/** The JSON form in which steps, rows and diagnostics travel. */
@NullMarked
package dev.teckel.internal.protocol.json;

import org.jspecify.annotations.NullMarked;
