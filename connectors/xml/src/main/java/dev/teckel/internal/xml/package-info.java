/** The xml format. */
@NullMarked
package dev.teckel.internal.xml;

import org.jspecify.annotations.NullMarked;
