/** The {@code teckel} command. Its arguments and output are public; these classes are not. */
@NullMarked
package dev.teckel.internal.cli;

import org.jspecify.annotations.NullMarked;
