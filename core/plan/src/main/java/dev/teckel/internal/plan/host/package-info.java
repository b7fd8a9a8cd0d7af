/** The few primitives that Java computes for an engine that cannot, as functions of strings. */
@NullMarked
package dev.teckel.internal.plan.host;

import org.jspecify.annotations.NullMarked;
