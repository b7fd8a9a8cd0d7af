/** Makes staged files the destinations' own, all of them or none, whenever a run dies. */
@NullMarked
package dev.teckel.internal.files.publish;

import org.jspecify.annotations.NullMarked;
