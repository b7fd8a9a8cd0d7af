/** The Spark backend, for an application that chooses it in code. */
@NullMarked
package dev.teckel.spark;

import org.jspecify.annotations.NullMarked;
