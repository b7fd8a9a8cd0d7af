/** The documentation of a pipeline, as one page. */
@NullMarked
package dev.teckel.internal.docs;

import org.jspecify.annotations.NullMarked;
