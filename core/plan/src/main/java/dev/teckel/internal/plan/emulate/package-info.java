/** What an engine lacks, written in the operators and primitives that it has. */
@NullMarked
package dev.teckel.internal.plan.emulate;

import org.jspecify.annotations.NullMarked;
