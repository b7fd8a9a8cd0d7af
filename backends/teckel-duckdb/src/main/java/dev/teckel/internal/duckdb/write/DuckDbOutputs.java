package dev.teckel.internal.duckdb.write;

import dev.teckel.backend.BackendContext;
import dev.teckel.internal.duckdb.engine.Database;
import dev.teckel.model.OutputSource;
import dev.teckel.model.type.StructType;
import java.sql.SQLException;

/** Writes queries to files with {@code COPY}. */
public final class DuckDbOutputs {
  public DuckDbOutputs(Database database, BackendContext context) {}

  /** Writes a query whose columns are {@code c0} to {@code cN}, and gives the number of rows. */
  public long write(String query, StructType schema, OutputSource output) throws SQLException {
    throw new UnsupportedOperationException();
  }
}
