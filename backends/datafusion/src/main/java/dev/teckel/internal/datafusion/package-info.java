/** The DataFusion backend: plans as SQL, for the official Python package in a child process. */
@NullMarked
package dev.teckel.internal.datafusion;

import org.jspecify.annotations.NullMarked;
