/** Shows the library's SLF4J log for {@code --verbose}. */
@NullMarked
package dev.teckel.internal.cli.log;

import org.jspecify.annotations.NullMarked;
