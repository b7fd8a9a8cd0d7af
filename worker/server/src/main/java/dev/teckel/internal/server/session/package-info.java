/** Frames that a client builds call by call. */
@NullMarked
package dev.teckel.internal.server.session;

import org.jspecify.annotations.NullMarked;
