/** The words of the command line: its verbs and options, their help, and their parsing. */
@NullMarked
package dev.teckel.internal.cli.args;

import org.jspecify.annotations.NullMarked;
