/** Where columns come from, read off the plan. */
@NullMarked
package dev.teckel.internal.tools.lineage;

import org.jspecify.annotations.NullMarked;
