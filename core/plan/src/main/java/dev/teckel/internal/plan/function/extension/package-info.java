/** The functions of Spark that are written in the core functions and primitives. */
@NullMarked
package dev.teckel.internal.plan.function.extension;

import org.jspecify.annotations.NullMarked;
