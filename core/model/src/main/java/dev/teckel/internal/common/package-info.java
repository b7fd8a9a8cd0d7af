/** Small helpers that every module shares. Not part of the public API. */
@NullMarked
package dev.teckel.internal.common;

import org.jspecify.annotations.NullMarked;
