/** The child processes that run jobs, so that a job's crash or greed touches no other. */
@NullMarked
package dev.teckel.internal.server.runner;

import org.jspecify.annotations.NullMarked;
