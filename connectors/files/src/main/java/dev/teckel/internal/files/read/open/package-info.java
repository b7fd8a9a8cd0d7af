/** Opens an input of any format as a dataset. */
@NullMarked
package dev.teckel.internal.files.read.open;

import org.jspecify.annotations.NullMarked;
