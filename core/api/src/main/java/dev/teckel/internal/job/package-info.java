/** The life of a job: loading its documents, opening its backend, and running it. */
@NullMarked
package dev.teckel.internal.job;

import org.jspecify.annotations.NullMarked;
