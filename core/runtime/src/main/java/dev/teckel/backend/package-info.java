/** The contract between the executor and an engine. Public API. */
@NullMarked
package dev.teckel.backend;

import org.jspecify.annotations.NullMarked;
