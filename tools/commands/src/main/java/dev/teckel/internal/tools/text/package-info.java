/** Text for terminals and for documents. */
@NullMarked
package dev.teckel.internal.tools.text;

import org.jspecify.annotations.NullMarked;
