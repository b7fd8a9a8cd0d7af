/** An opened input as an engine is told of it: its files, their layout and their columns. */
@NullMarked
package dev.teckel.internal.files.read.dataset;

import org.jspecify.annotations.NullMarked;
