/** The compressions bzip2 and xz. */
@NullMarked
package dev.teckel.internal.compression;

import org.jspecify.annotations.NullMarked;
