/** A folder of pipelines, which their paths and tables put in order. */
@NullMarked
package dev.teckel.internal.tools.project;

import org.jspecify.annotations.NullMarked;
