/** What streams may be used for, where they go, and how they are run. */
@NullMarked
package dev.teckel.internal.runtime.stream;

import org.jspecify.annotations.NullMarked;
