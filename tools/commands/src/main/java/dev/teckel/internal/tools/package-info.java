/** What the commands around a run share. */
@NullMarked
package dev.teckel.internal.tools;

import org.jspecify.annotations.NullMarked;
