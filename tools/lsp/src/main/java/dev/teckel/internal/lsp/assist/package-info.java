/** What stands at the cursor, and what could. */
@NullMarked
package dev.teckel.internal.lsp.assist;

import org.jspecify.annotations.NullMarked;
