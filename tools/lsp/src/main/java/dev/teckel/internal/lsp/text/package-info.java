/** Half-typed YAML, and places as editors count them. */
@NullMarked
package dev.teckel.internal.lsp.text;

import org.jspecify.annotations.NullMarked;
