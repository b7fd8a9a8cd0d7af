/** Tells how a run ended: in a report file, and in notifications. */
@NullMarked
package dev.teckel.internal.engine.report;

import org.jspecify.annotations.NullMarked;
