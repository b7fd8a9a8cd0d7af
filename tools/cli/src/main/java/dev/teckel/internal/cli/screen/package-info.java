/** What a command shows on the terminal. */
@NullMarked
package dev.teckel.internal.cli.screen;

import org.jspecify.annotations.NullMarked;
