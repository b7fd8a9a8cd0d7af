package dev.teckel.internal.delta.write;

import dev.teckel.internal.connector.Vacuuming;
import dev.teckel.internal.delta.table.DeltaTable;
import dev.teckel.internal.delta.table.Features;
import dev.teckel.internal.exchange.table.TableStore;
import dev.teckel.internal.files.path.DeltaLog;
import dev.teckel.model.diagnostic.ErrorCode;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.internal.TableConfig;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the files in a table's folder that no recent version needs, and no running writer. */
public final class Vacuum {
  /**
   * The least retention, unless the user gives one. Whatever is given, a file that the log does not
   * name stays so long, since its writer may be yet to commit it.
   */
  private static final Duration WEEK = Duration.ofDays(7);

  private static final Pattern COMMIT = Pattern.compile(DeltaLog.FOLDER + "/(\\d{20})\\.json");

  /** A data file or a deletion vector, at the top or in the folder of a partition. */
  private static final Pattern DATA =
      Pattern.compile("([^/]+=[^/]*/)*([^/_.][^/]*\\.parquet|deletion_vector_[^/]*\\.bin)");

  private Vacuum() {}

  public static Vacuuming.Outcome find(DeltaTable table, Optional<Duration> given, Instant now)
      throws IOException {
    // Listed first, so that the log which is read next knows of every commit that has ended by now.
    List<TableStore.Entry> present = table.store().list("");
    SnapshotImpl latest =
        table
            .latest()
            .orElseThrow(
                () ->
                    table.failure(
                        ErrorCode.INPUT_UNREADABLE,
                        "it does not exist",
                        "give the folder that holds `_delta_log`"));
    Features.requireKnown(latest);
    Duration own =
        Duration.ofMillis(TableConfig.TOMBSTONE_RETENTION.fromMetadata(latest.getMetadata()));
    Duration retention = given.orElse(longer(own, WEEK));

    // By their last names alone, as a log may spell a path in many ways.
    Set<String> needed = new HashSet<>();
    for (LoggedFile file : LoggedFile.in(table, latest)) {
      file.paths().forEach(path -> needed.add(lastName(path)));
    }
    Set<String> expired = new HashSet<>();
    boolean recent = false;
    for (TableStore.Entry entry : table.store().list(DeltaLog.FOLDER)) {
      Matcher commit = COMMIT.matcher(entry.name());
      if (commit.matches()) {
        long version = Long.parseLong(commit.group(1));
        recent |=
            version > latest.getVersion() || entry.modified() > now.minus(retention).toEpochMilli();
        for (String path : LoggedCommit.paths(table.store(), version, recent)) {
          (recent ? needed : expired).add(recent ? lastName(path) : path);
        }
      }
    }

    long abandoned = now.minus(longer(retention, WEEK)).toEpochMilli();
    Predicate<String> spent = CheckpointFiles.spent(table, latest);
    List<String> others = otherTables(present);
    Map<String, Long> found = new TreeMap<>();
    for (TableStore.Entry file : present) {
      boolean old =
          expired.contains(file.name())
              || (file.modified() < abandoned && DATA.matcher(file.name()).matches());
      if (spent.test(file.name())
          || (old
              && !needed.contains(lastName(file.name()))
              && others.stream().noneMatch(file.name()::startsWith))) {
        found.put(file.name(), file.size());
      }
    }
    return new Vacuuming.Outcome(found, retention);
  }

  /** The folders within the table's that have a log of their own. */
  private static List<String> otherTables(List<TableStore.Entry> files) {
    String log = "/" + DeltaLog.FOLDER + "/";
    return files.stream()
        .map(TableStore.Entry::name)
        .filter(name -> name.contains(log))
        .map(name -> name.substring(0, name.indexOf(log) + 1))
        .distinct()
        .toList();
  }

  private static String lastName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  private static Duration longer(Duration first, Duration second) {
    return first.compareTo(second) > 0 ? first : second;
  }
}
