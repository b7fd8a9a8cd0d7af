/** Tells how a run ended: in a report file, and in notifications. */
@NullMarked
package dev.teckel.internal.runtime.report;

import org.jspecify.annotations.NullMarked;
