/** The child process: its interpreter, its life and the messages to it. */
@NullMarked
package dev.teckel.internal.bridge.process;

import org.jspecify.annotations.NullMarked;
