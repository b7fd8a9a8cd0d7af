/** The JSON Schema of a document, for editors. */
@NullMarked
package dev.teckel.internal.tools.schema;

import org.jspecify.annotations.NullMarked;
