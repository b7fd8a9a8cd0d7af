package dev.teckel.internal.iceberg.catalogue;

import dev.teckel.internal.connector.Databases;
import dev.teckel.internal.exchange.table.WordedTable;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.iceberg.table.TableFiles;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.jdbc.JdbcClientPool;
import org.apache.iceberg.jdbc.UncheckedSQLException;
import org.jspecify.annotations.Nullable;

/** A catalogue in the tables of a database, as Iceberg's JDBC catalogue and PyIceberg keep it. */
public final class SqlCatalogue extends CatalogueEntry {
  private final Databases.Address address;
  private final OptionValues options;
  private final TableFiles files;
  private final Optional<String> catalog;
  private final Optional<String> warehouse;

  /** By whether they write. A reader makes no table, and needs no right to. */
  private final Map<Boolean, Catalog> clients = new HashMap<>();

  public SqlCatalogue(
      String url, Databases.Address address, OptionValues options, TableFiles files) {
    super(url, options);
    this.address = address;
    this.options = options;
    this.files = files;
    catalog = options.text("catalog");
    warehouse = options.text("warehouse").map(files::address);
  }

  @Override
  public Optional<String> warehouse() {
    return warehouse;
  }

  @Override
  public void requireWarehouse() {
    if (warehouse.isEmpty()) {
      throw options.invalid(
          "would create the table " + display() + ", but has no `warehouse`",
          "give the folder for new tables, as in `warehouse: lake` or `warehouse: s3://bucket/lake`");
    }
  }

  @Override
  synchronized Optional<Catalog> client(boolean writes) {
    if (clients.containsKey(true) || clients.containsKey(writes)) {
      return Optional.ofNullable(clients.getOrDefault(true, clients.get(false)));
    }
    if (!writes && address.isAbsent()) {
      return Optional.empty();
    }
    Connections connections = closedLater(new Connections(address, writes));
    List<String> names = connections.catalogs();
    if (names.isEmpty() && !writes) {
      connections.close();
      return Optional.empty();
    }
    if (catalog.isEmpty() && names.size() > 1) {
      throw options.invalid(
          "names no `catalog`, and its database has several",
          "give one of `" + String.join("`, `", names) + "`");
    }
    JdbcCatalog client = new JdbcCatalog(properties -> files, properties -> connections, writes);
    client.initialize(
        catalog.orElse(names.isEmpty() ? "default" : names.get(0)),
        // The library insists on both. Neither stand-in is ever used.
        Map.of(
            CatalogProperties.URI,
            "jdbc:",
            CatalogProperties.WAREHOUSE_LOCATION,
            warehouse.orElse("none")));
    clients.put(writes, client);
    return Optional.of(client);
  }

  /** SQL's classes 08 and 57 are of a connection that was lost or ended. */
  @Override
  public boolean leavesDoubt(RuntimeException failure) {
    return WordedTable.causes(failure)
        .anyMatch(
            cause ->
                cause instanceof SQLException sql
                    && String.valueOf(sql.getSQLState()).matches("(08|57).*"));
  }

  /** One connection, which is made anew after a failure. */
  private static final class Connections extends JdbcClientPool {
    private final Databases.Address address;
    private final boolean writes;
    private @Nullable Connection open;

    Connections(Databases.Address address, boolean writes) {
      super(1, "", Map.of());
      this.address = address;
      this.writes = writes;
    }

    /** The library would send a commit again, and take the answer to that for a failure. */
    @Override
    public synchronized <R> R run(Action<R, Connection, SQLException> action, boolean retry)
        throws SQLException {
      try {
        if (open == null) {
          open = (Connection) address.connect(writes);
          open.setAutoCommit(true);
        }
        return action.run(open);
      } catch (SQLException | RuntimeException failure) {
        close();
        throw failure;
      } catch (Exception other) {
        throw new SQLException(other);
      }
    }

    /** The names of those that have a table or a namespace. */
    List<String> catalogs() {
      try {
        return run(Connections::catalogs, false);
      } catch (SQLException failure) {
        throw new UncheckedSQLException(failure, "the catalogues cannot be listed");
      }
    }

    private static List<String> catalogs(Connection connection) throws SQLException {
      try (ResultSet tables =
          connection
              .getMetaData()
              .getTables(null, connection.getSchema(), "iceberg_namespace_properties", null)) {
        if (!tables.next()) {
          return List.of();
        }
      }
      List<String> names = new ArrayList<>();
      try (Statement statement = connection.createStatement();
          ResultSet rows =
              statement.executeQuery(
                  "SELECT catalog_name FROM iceberg_tables UNION SELECT catalog_name FROM iceberg_namespace_properties ORDER BY 1")) {
        while (rows.next()) {
          names.add(rows.getString(1));
        }
      }
      return names;
    }

    @Override
    public synchronized void close() {
      try (Connection unused = open) {
        open = null;
      } catch (SQLException harmless) {
        // Each statement has been committed, or has failed.
      }
    }
  }
}
