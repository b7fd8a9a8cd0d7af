/** What can be told of a pipeline's files before any is opened. */
@NullMarked
package dev.teckel.internal.runtime.files;

import org.jspecify.annotations.NullMarked;
