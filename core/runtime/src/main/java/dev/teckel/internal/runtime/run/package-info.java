/** What every part of a run shares: its threads, cancellation, scratch folder, log and mask. */
@NullMarked
package dev.teckel.internal.runtime.run;

import org.jspecify.annotations.NullMarked;
