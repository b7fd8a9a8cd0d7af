package dev.teckel.internal.iceberg.write;

import java.util.Map;
import java.util.Set;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.jspecify.annotations.Nullable;

/**
 * A table's next metadata, which the library's operations change in memory. So all of them make one
 * commit, and the library never tries again by itself.
 */
final class MetadataDraft implements TableOperations {
  private final TableOperations real;
  private final @Nullable TableMetadata base;
  private TableMetadata current;

  /**
   * @param real without a current table, if that is yet to be created
   */
  MetadataDraft(TableOperations real, TableMetadata start) {
    this.real = real;
    base = real.current();
    current = start;
  }

  Table table() {
    return new BaseTable(this, "table", report -> {});
  }

  void setProperty(String name, String value) {
    current = TableMetadata.buildFrom(current).setProperties(Map.of(name, value)).build();
  }

  void removeProperties(Set<String> names) {
    current = TableMetadata.buildFrom(current).removeProperties(names).build();
  }

  /** Makes the commit in the catalogue. */
  void send() {
    real.commit(base, current);
  }

  @Override
  public TableMetadata current() {
    return current;
  }

  @Override
  public TableMetadata refresh() {
    return current;
  }

  @Override
  public void commit(TableMetadata from, TableMetadata to) {
    current = to;
  }

  @Override
  public FileIO io() {
    return real.io();
  }

  @Override
  public String metadataFileLocation(String name) {
    return real.temp(current).metadataFileLocation(name);
  }

  /** Not the table's own, which may be any class that its properties name. */
  @Override
  public LocationProvider locationProvider() {
    return LocationProviders.locationsFor(current.location(), Map.of());
  }
}
