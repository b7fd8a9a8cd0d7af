/** What CSV and JSON files share: compression, encodings, scanning in chunks, and bad rows. */
@NullMarked
package dev.teckel.internal.files.read.text;

import org.jspecify.annotations.NullMarked;
