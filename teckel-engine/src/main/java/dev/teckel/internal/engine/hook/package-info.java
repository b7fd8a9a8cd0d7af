/** Shell commands before and after a run. */
@NullMarked
package dev.teckel.internal.engine.hook;

import org.jspecify.annotations.NullMarked;
