package dev.teckel.internal.iceberg.write;

import dev.teckel.internal.iceberg.catalogue.CatalogueEntry;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.exceptions.CommitFailedException;

/** A table's state, in properties, which a commit changes together with its rows. */
final class IcebergState {
  private static final String PREFIX = "teckel.state.";

  private IcebergState() {}

  static Map<String, String> of(TableMetadata metadata) {
    Map<String, String> state = new TreeMap<>();
    metadata
        .properties()
        .forEach(
            (name, value) -> {
              if (name.startsWith(PREFIX)) {
                state.put(name.substring(PREFIX.length()), value);
              }
            });
    return state;
  }

  static void put(MetadataDraft draft, Map<String, String> entries) {
    entries.forEach((name, value) -> draft.setProperty(PREFIX + name, value));
  }

  /** Removes entries by a commit that makes no snapshot. */
  static void remove(CatalogueEntry catalogue, Set<String> names) throws IOException {
    for (int tries = 1; ; tries++) {
      Optional<TableOperations> holder =
          catalogue
              .load(false)
              .filter(table -> !Collections.disjoint(of(table.current()).keySet(), names));
      if (holder.isEmpty()) {
        return;
      }
      TableOperations table = catalogue.load(true).orElseThrow();
      MetadataDraft draft = new MetadataDraft(table, table.current());
      draft.removeProperties(names.stream().map(PREFIX::concat).collect(Collectors.toSet()));
      try {
        draft.send();
        return;
      } catch (CommitFailedException overtaken) {
        if (tries == IcebergSink.MOST_TRIES) {
          throw overtaken;
        }
      }
    }
  }
}
