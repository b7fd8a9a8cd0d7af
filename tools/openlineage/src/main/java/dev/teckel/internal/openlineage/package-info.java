/** Events for OpenLineage, through its own client. */
@NullMarked
package dev.teckel.internal.openlineage;

import org.jspecify.annotations.NullMarked;
