/** The language server: the protocol, and the open documents. */
@NullMarked
package dev.teckel.internal.lsp;

import org.jspecify.annotations.NullMarked;
