package dev.teckel.internal.connector;

import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The hidden folders in which a cluster leaves what it writes for a run, and finds what the run has
 * made for it. Each lies within a destination in a bucket, where the run may write.
 */
public final class StagingAreas {
  /** The name of the folder in a destination, which holds one for each run. */
  public static final String FOLDER = "_teckel_staging/";

  /** What is older was left by a run that was killed. */
  private static final Duration ABANDONED = Duration.ofDays(7);

  /**
   * A prefix below which nothing exists yet.
   *
   * @param keepsRows whether the files that are written there need only stand-ins on this machine
   */
  public record Place(Bucket bucket, String prefix, boolean keepsRows) {}

  private final RunConnectors run;
  private final String id = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
  private final AtomicInteger count = new AtomicInteger();
  private final List<Place> offered = new CopyOnWriteArrayList<>();
  private final Map<OutputSource, Place> homes = new ConcurrentHashMap<>();
  private final Map<Path, Place> folders = new ConcurrentHashMap<>();
  private final Set<Place> used = ConcurrentHashMap.newKeySet();

  StagingAreas(RunConnectors run) {
    this.run = run;
  }

  /** Lets the run stage anything within a destination's prefix. It reaches nothing yet. */
  public void offer(OutputSource output, Bucket bucket, String prefix) {
    homes.put(output, new Place(bucket, prefix, true));
    offer(bucket, prefix);
  }

  private void offer(Bucket bucket, String prefix) {
    if (run.standIns().areUsed()) {
      offered.add(new Place(bucket, prefix + FOLDER, false));
    }
  }

  /** A new scratch folder for the files of a destination, which a cluster writes within that. */
  public Path folder(Bucket bucket, String prefix, boolean keepsRows) throws IOException {
    Path folder = run.folder();
    offer(bucket, prefix);
    if (run.standIns().areUsed()) {
      folders.put(folder, new Place(bucket, prefix + FOLDER, keepsRows));
    }
    return folder;
  }

  /** A new scratch folder for Parquet that goes to an output's destination, wherever that is. */
  public Path folder(OutputSource output) throws IOException {
    Place home = homes.get(output);
    return home == null ? run.folder() : folder(home.bucket(), home.prefix(), true);
  }

  /** A new place for a path within a {@link #folder}. */
  public Optional<Place> newPlace(Path path) {
    return Stream.iterate(path, Objects::nonNull, Path::getParent)
        .map(folders::get)
        .filter(Objects::nonNull)
        .findFirst()
        .map(this::within);
  }

  /** A new place for what belongs to no destination, if the run writes to any bucket. */
  public Optional<Place> anyPlace() {
    return anyPlace(bucket -> true);
  }

  /** The same in one of some buckets. */
  public Optional<Place> anyPlace(Predicate<Bucket> wanted) {
    return offered.stream()
        .filter(area -> wanted.test(area.bucket()))
        .findFirst()
        .map(this::within);
  }

  private Place within(Place area) {
    used.add(area);
    return new Place(
        area.bucket(), area.prefix() + id + "/" + count.incrementAndGet() + "/", area.keepsRows());
  }

  /** Removes all that this run has staged, and what dead runs have. */
  void clear() {
    boolean interrupted = Thread.interrupted();
    used.forEach(this::clear);
    used.clear();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void clear(Place area) {
    Instant old = Instant.now().minus(ABANDONED);
    try {
      area.bucket()
          .delete(
              area.bucket().list(area.prefix()).stream()
                  .filter(
                      entry ->
                          entry.key().startsWith(area.prefix() + id)
                              || entry.modified().isBefore(old))
                  .map(Bucket.Entry::key)
                  .sorted(Comparator.reverseOrder())
                  .toList());
    } catch (IOException failure) {
      run.report(
          Diagnostic.warning(
              "the run leaves files in `s3://"
                  + area.bucket().name()
                  + "/"
                  + area.prefix()
                  + id
                  + "`: "
                  + failure.getMessage()));
    }
  }
}
