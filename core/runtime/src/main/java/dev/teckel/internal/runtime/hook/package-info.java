/** Shell commands before and after a run. */
@NullMarked
package dev.teckel.internal.runtime.hook;

import org.jspecify.annotations.NullMarked;
