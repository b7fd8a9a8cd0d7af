package dev.teckel.internal.duckdb.read;

import dev.teckel.backend.BackendContext;
import dev.teckel.internal.duckdb.engine.Database;
import dev.teckel.internal.io.read.Dataset;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.TeckelException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Opens inputs, and writes the queries that read them. */
public final class DuckDbInputs {
  public DuckDbInputs(Database database, BackendContext context) {}

  public Dataset open(InputSource input) {
    throw new UnsupportedOperationException();
  }

  public static String select(Dataset dataset, List<Integer> columns, boolean ordinal) {
    throw new UnsupportedOperationException();
  }

  public Optional<TeckelException> blame(List<Dataset> datasets, SQLException failure) {
    return Optional.empty();
  }
}
