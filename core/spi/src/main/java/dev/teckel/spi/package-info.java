/** The contract between a run and the connector of a format or a store. Public API. */
@NullMarked
package dev.teckel.spi;

import org.jspecify.annotations.NullMarked;
