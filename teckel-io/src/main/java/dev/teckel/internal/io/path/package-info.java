/** Where paths lead, and where they may. */
@NullMarked
package dev.teckel.internal.io.path;

import org.jspecify.annotations.NullMarked;
