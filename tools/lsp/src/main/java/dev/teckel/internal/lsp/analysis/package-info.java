/** What is known of a pipeline that is being edited: its errors, and its columns. */
@NullMarked
package dev.teckel.internal.lsp.analysis;

import org.jspecify.annotations.NullMarked;
