/** The tables in which receipts and checkpoints are kept beside an output's. */
@NullMarked
package dev.teckel.internal.jdbc.state;

import org.jspecify.annotations.NullMarked;
