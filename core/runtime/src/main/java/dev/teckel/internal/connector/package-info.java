/** What connects a local engine with databases, object stores and other formats. */
@NullMarked
package dev.teckel.internal.connector;

import org.jspecify.annotations.NullMarked;
