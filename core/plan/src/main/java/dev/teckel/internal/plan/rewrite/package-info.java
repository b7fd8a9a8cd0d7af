/** Rewrites of a pruned plan that supply what an engine lacks. Each engine picks its own. */
@NullMarked
package dev.teckel.internal.plan.rewrite;

import org.jspecify.annotations.NullMarked;
