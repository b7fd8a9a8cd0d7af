/** Inputs as tables of files that the child scans. */
@NullMarked
package dev.teckel.internal.bridge.read;

import org.jspecify.annotations.NullMarked;
