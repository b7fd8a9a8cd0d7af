/** Makes staged files the destinations' own, all of them or none, whenever a run dies. */
@NullMarked
package dev.teckel.internal.io.publish;

import org.jspecify.annotations.NullMarked;
