package dev.teckel.backend;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.type.Rows;

/** The default methods of {@link Backend}, built on its four abstract ones. */
final class FileExchange {
  private FileExchange() {}

  static <F> Rows fetch(Backend<F> backend, F frame, int limit) {
    throw new UnsupportedOperationException();
  }

  static <F> F lookup(
      Backend<F> backend,
      Origin origin,
      F frame,
      ColumnName key,
      Rows table,
      boolean dropUnmatched) {
    throw new UnsupportedOperationException();
  }
}
