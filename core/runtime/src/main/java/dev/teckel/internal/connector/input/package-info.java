/** The source of an input of files, and the ways to fetch those that are not on this machine. */
@NullMarked
package dev.teckel.internal.connector.input;

import org.jspecify.annotations.NullMarked;
