/** A parsed pipeline, with its inputs and outputs. */
@NullMarked
package dev.teckel.model;

import org.jspecify.annotations.NullMarked;
