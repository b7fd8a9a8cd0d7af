/**
 * Opens CSV inputs: settles the columns and types over all files, and rewrites those that need it.
 */
@NullMarked
package dev.teckel.internal.files.read.csv;

import org.jspecify.annotations.NullMarked;
