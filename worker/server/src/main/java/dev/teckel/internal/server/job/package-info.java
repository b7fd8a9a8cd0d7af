/** Whole pipelines, queued and run on a worker. */
@NullMarked
package dev.teckel.internal.server.job;

import org.jspecify.annotations.NullMarked;
