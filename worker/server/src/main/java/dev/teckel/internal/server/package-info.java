/** The worker that {@code teckel serve} starts. */
@NullMarked
package dev.teckel.internal.server;

import org.jspecify.annotations.NullMarked;
