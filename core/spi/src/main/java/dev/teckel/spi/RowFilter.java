package dev.teckel.spi;

import java.util.List;
import java.util.Optional;

/** A user's condition on some {@link OutputRows}. A row for which it is NULL does not match. */
public interface RowFilter {
  /** The columns that it reads, named and ordered as in the schema. */
  List<String> columns();

  /** A test that is true of exactly the same rows, if it only compares columns with constants. */
  Optional<Condition> exact();

  OutputRows matching();

  OutputRows others();

  /** All the rows, once it is certain that each one matches. The error shows one that does not. */
  OutputRows required();
}
