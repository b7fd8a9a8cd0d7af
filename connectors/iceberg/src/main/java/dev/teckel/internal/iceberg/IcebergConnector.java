package dev.teckel.internal.iceberg;

import dev.teckel.internal.connector.Databases;
import dev.teckel.internal.exchange.table.WordedTable;
import dev.teckel.internal.exchange.table.WriteRequest;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.iceberg.catalogue.CatalogueEntry;
import dev.teckel.internal.iceberg.catalogue.RestCatalogue;
import dev.teckel.internal.iceberg.catalogue.SqlCatalogue;
import dev.teckel.internal.iceberg.read.IcebergInput;
import dev.teckel.internal.iceberg.table.IcebergTable;
import dev.teckel.internal.iceberg.table.MetadataFiles;
import dev.teckel.internal.iceberg.table.TableFiles;
import dev.teckel.internal.iceberg.write.IcebergSink;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.spi.Connector;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.Location;
import dev.teckel.spi.Sink;
import dev.teckel.spi.TableSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.iceberg.TableOperations;

/** The Iceberg tables of one run. */
final class IcebergConnector implements Connector {
  private final ConnectorContext run;
  private final List<CatalogueEntry> catalogues = new CopyOnWriteArrayList<>();

  /** The ids of the tables that inputs read, by whatever path or name. */
  private final Set<String> read = ConcurrentHashMap.newKeySet();

  IcebergConnector(ConnectorContext run) {
    this.run = run;
  }

  @Override
  public Optional<TableSource> source(InputSource input, Location location) {
    OptionValues options = new OptionValues(input);
    TableFiles files = new TableFiles(run, input.origin(), options);
    WordedTable.Access access = WordedTable.Access.ofInput(input.origin());
    if (location instanceof Location.InDatabase place) {
      CatalogueEntry catalogue = catalogue(place.url(), input.origin(), options, files);
      IcebergTable table = new IcebergTable(access, catalogue.display(), files, options);
      return Optional.of(
          new IcebergInput(
              run,
              table,
              () -> catalogue.load(false).map(TableOperations::current),
              options,
              read::add));
    }
    if (options.text("table").isPresent()) {
      throw options.invalid(
          "names a `table`, but its path is no catalogue",
          "give a `path` such as `jdbc:sqlite:catalog.db` or `https://host/catalog`");
    }
    String path = location instanceof Location.Local local ? local.path() : input.path();
    IcebergTable table = new IcebergTable(access, "`" + files.display(path) + "`", files, options);
    return Optional.of(
        new IcebergInput(run, table, () -> MetadataFiles.at(table, path), options, read::add));
  }

  @Override
  public Optional<Sink> sink(OutputSource output, Location location) {
    OptionValues options = new OptionValues(output);
    if (!(location instanceof Location.InDatabase place)) {
      throw options.invalid(
          "has no catalogue, without which an Iceberg table is not written",
          "give `path: jdbc:sqlite:catalog.db`, and the options `table` and `warehouse`");
    }
    TableFiles files = new TableFiles(run, output.origin(), options);
    CatalogueEntry catalogue = catalogue(place.url(), output.origin(), options, files);
    IcebergTable table =
        new IcebergTable(
            WordedTable.Access.ofOutput(output.origin()), catalogue.display(), files, options);
    return Optional.of(
        new IcebergSink(
            run,
            table,
            catalogue,
            output,
            WriteRequest.of(output.mode(), options),
            read::contains));
  }

  private CatalogueEntry catalogue(
      String url, Origin origin, OptionValues options, TableFiles files) {
    if (url.matches("(?is)jdbc:(?!sqlite:|postgresql:).*")) {
      throw options.unsupported(
          "has its catalogue in a database other than SQLite and PostgreSQL",
          "use one of those, or a REST catalogue");
    }
    CatalogueEntry catalogue =
        url.regionMatches(true, 0, "jdbc:", 0, "jdbc:".length())
            ? new SqlCatalogue(
                url,
                ((Databases) run.connector("jdbc", origin)).address(url, origin, options),
                options,
                files)
            : new RestCatalogue(url, options, files);
    catalogues.add(catalogue);
    return catalogue;
  }

  @Override
  public void close() {
    catalogues.forEach(CatalogueEntry::close);
  }
}
