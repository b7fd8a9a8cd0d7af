/** The backend whose frames are handles in a session of a Teckel worker. */
@NullMarked
package dev.teckel.internal.remote;

import org.jspecify.annotations.NullMarked;
