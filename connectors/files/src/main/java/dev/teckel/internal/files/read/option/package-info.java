/** An input's options, read and checked. */
@NullMarked
package dev.teckel.internal.files.read.option;

import org.jspecify.annotations.NullMarked;
