/** Which plans can run on rows without an end, and what an engine supplies to run them. */
@NullMarked
package dev.teckel.internal.plan.stream;

import org.jspecify.annotations.NullMarked;
