/** Traces the time that an engine reports for its operators back to assets. */
@NullMarked
package dev.teckel.internal.execution.profile;

import org.jspecify.annotations.NullMarked;
