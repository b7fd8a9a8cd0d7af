/** Opens inputs: finds their files, and settles how each is read. */
@NullMarked
package dev.teckel.internal.files.read;

import org.jspecify.annotations.NullMarked;
