package dev.teckel.internal.duckdb;

import dev.teckel.backend.Backend;
import dev.teckel.backend.BackendContext;
import dev.teckel.backend.BackendProvider;
import dev.teckel.internal.execution.PlanBackend;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import org.duckdb.DuckDBDriver;

/** Opens the default backend. */
public final class DuckDbProvider implements BackendProvider {
  static final String NAME = "duckdb";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Backend<?> open(BackendContext context) {
    if (!context.options().isEmpty()) {
      throw TeckelException.invalid(
          Diagnostic.error(
                  ErrorCode.FIELD,
                  "the duckdb backend has no option `"
                      + context.options().keySet().iterator().next()
                      + "`")
              .withHelp("it takes none; set its memory and threads with --memory and --threads"));
    }
    return new PlanBackend(new DuckDbEngine(context), context);
  }

  @Override
  public String description() {
    try (Connection connection = new DuckDBDriver().connect("jdbc:duckdb:", new Properties())) {
      return connection.getMetaData().getDatabaseProductVersion().replaceFirst("^v", "")
          + ", built in";
    } catch (SQLException failure) {
      throw TeckelException.failed(
          Diagnostic.error(ErrorCode.BACKEND, "DuckDB does not start: " + failure.getMessage()),
          failure);
    }
  }
}
