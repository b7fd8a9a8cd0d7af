/** Where paths lead, and where they may. */
@NullMarked
package dev.teckel.internal.files.path;

import org.jspecify.annotations.NullMarked;
