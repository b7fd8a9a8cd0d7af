/** Quality suites and assertions: measured in few passes, judged, and reported with their rows. */
@NullMarked
package dev.teckel.internal.runtime.quality;

import org.jspecify.annotations.NullMarked;
