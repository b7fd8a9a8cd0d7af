/** The files in which a worker's jobs outlive it. */
@NullMarked
package dev.teckel.internal.server.store;

import org.jspecify.annotations.NullMarked;
