/**
 * What the command and the worker know of each other. The worker's jars load only when it starts.
 */
@NullMarked
package dev.teckel.internal.worker;

import org.jspecify.annotations.NullMarked;
