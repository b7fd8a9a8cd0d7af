/** Opens inputs: finds their files, and settles how each is read. */
@NullMarked
package dev.teckel.internal.io.read;

import org.jspecify.annotations.NullMarked;
