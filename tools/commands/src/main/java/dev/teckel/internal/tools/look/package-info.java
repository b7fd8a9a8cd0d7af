/** A first look at an asset or a file. */
@NullMarked
package dev.teckel.internal.tools.look;

import org.jspecify.annotations.NullMarked;
