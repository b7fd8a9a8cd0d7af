/** Runs plans on an engine in a Python child process. An engine supplies a {@code Translator}. */
@NullMarked
package dev.teckel.internal.bridge;

import org.jspecify.annotations.NullMarked;
