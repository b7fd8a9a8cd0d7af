/** What can be told of a pipeline's files before any is opened. */
@NullMarked
package dev.teckel.internal.engine.files;

import org.jspecify.annotations.NullMarked;
