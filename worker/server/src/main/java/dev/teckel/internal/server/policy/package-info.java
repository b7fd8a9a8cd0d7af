/** What a worker lets its clients do, and how much of it. */
@NullMarked
package dev.teckel.internal.server.policy;

import org.jspecify.annotations.NullMarked;
