/**
 * What a document says about itself (§18, §19). None of it changes a result. A {@code meta} value
 * is a string, number, boolean, list, ordered map or null.
 */
@NullMarked
package dev.teckel.model.metadata;

import org.jspecify.annotations.NullMarked;
