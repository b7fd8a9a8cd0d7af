package dev.teckel.internal.iceberg.catalogue;

import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.path.Credentials;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;

/** One table's entry in a catalogue, which is reached when it is first needed. */
public abstract class CatalogueEntry {
  private final String url;
  private final TableIdentifier name;
  private final List<AutoCloseable> opened = new CopyOnWriteArrayList<>();

  CatalogueEntry(String url, OptionValues options) {
    this.url = url;
    String given =
        options
            .text("table")
            .orElseThrow(
                () ->
                    options.invalid(
                        "names no table", "give the option `table`, as in `table: sales.orders`"));
    if (!given.matches("[^./\\\\\\p{Cntrl}]+(\\.[^./\\\\\\p{Cntrl}]+)+")) {
      throw options.badValue("table", given, "give a namespace and a name, as in `sales.orders`");
    }
    name = TableIdentifier.parse(given);
  }

  /** The library's client; nothing for a reader, where there is no catalogue yet. */
  abstract Optional<Catalog> client(boolean writes) throws IOException;

  /** Whether a commit that has failed in this way may yet be made. */
  public abstract boolean leavesDoubt(RuntimeException failure);

  /** The folder of new tables, if that is known beforehand. */
  public Optional<String> warehouse() {
    return Optional.empty();
  }

  /** Fails unless there is a place for a new table. */
  public void requireWarehouse() {}

  final <T extends AutoCloseable> T closedLater(T client) {
    opened.add(client);
    return client;
  }

  public final String display() {
    return "`" + name + "` at `" + Credentials.removed(url) + "`";
  }

  /** The table as it is now, if there is one. */
  public final Optional<TableOperations> load(boolean writes) throws IOException {
    try {
      Optional<Table> table = client(writes).map(client -> client.loadTable(name));
      if (table.isPresent() && !(table.get() instanceof BaseTable)) {
        throw new Unsupported(
            "it is a table of metadata, which is not supported", "name the table itself");
      }
      return table.map(found -> ((BaseTable) found).operations());
    } catch (NoSuchTableException | NoSuchNamespaceException none) {
      return Optional.empty();
    }
  }

  /** Makes the namespace if need be, and starts a table that nobody sees before its commit. */
  public final BaseTransaction create(Schema schema, PartitionSpec spec) throws IOException {
    Catalog client = client(true).orElseThrow();
    createNamespace((SupportsNamespaces) client, name.namespace().levels());
    return (BaseTransaction)
        client.buildTable(name, schema).withPartitionSpec(spec).createTransaction();
  }

  private static void createNamespace(SupportsNamespaces client, String[] levels) {
    Namespace namespace = Namespace.of(levels);
    if (levels.length > 0 && !client.namespaceExists(namespace)) {
      createNamespace(client, Arrays.copyOf(levels, levels.length - 1));
      try {
        client.createNamespace(namespace);
      } catch (RuntimeException failure) {
        // Another writer may have made it meanwhile.
        if (!client.namespaceExists(namespace)) {
          throw failure;
        }
      }
    }
  }

  public final void close() {
    for (AutoCloseable client : opened) {
      try {
        client.close();
      } catch (Exception harmless) {
        // Nothing is left to commit.
      }
    }
  }
}
