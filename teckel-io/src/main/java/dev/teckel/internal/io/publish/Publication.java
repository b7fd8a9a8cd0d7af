package dev.teckel.internal.io.publish;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes the outputs of one run from staging to their destinations. Until the commit point no
 * destination changes; after it, all of them will, if need be by the next run's {@link Recovery}.
 */
public final class Publication implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Publication.class);

  /** Decides what to change at a destination, which is locked meanwhile. */
  public interface Planner {
    List<FileChange> plan(Destination destination) throws IOException;
  }

  private interface Action {
    void run(Destination destination, Stage stage) throws IOException;
  }

  private final String run =
      Stage.RUN_PREFIX + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
  private final PublishContext surroundings;
  private final List<Place> places;
  private final Map<Destination, Stage> stages =
      new ConcurrentSkipListMap<>(Comparator.comparing(Destination::place));
  private final List<FileChannel> owners = new CopyOnWriteArrayList<>();
  private volatile boolean committed;
  private boolean changedAny;

  public Publication(List<Destination> destinations, PublishContext surroundings) {
    this.surroundings = surroundings;
    this.places = destinations.stream().map(Destination::place).toList();
  }

  /**
   * An empty folder on the destination's disk, which no reader sees. Several threads may ask at
   * once.
   */
  public Path stage(Destination destination) throws IOException {
    Stage stage = new Stage(destination.place(), run);
    Stage.LIVE_HERE.add(run);
    stages.put(destination, stage);
    try (Locks locks = new Locks(surroundings)) {
      locks.take(stage.place());
      owners.add(stage.create(new Journal.Manifest(destination.missingParents(), places)));
      surroundings.trace().accept("created " + stage.folder());
    }
    return stage.files();
  }

  /** Locks the destinations that were staged for, has their changes planned, and makes them all. */
  public void publish(Planner planner) {
    publish(planner, () -> {});
  }

  /**
   * The same, with other commits that come once only renames remain. If they fail, no destination
   * here changes.
   */
  public void publish(Planner planner, Runnable otherCommits) {
    while (true) {
      Map<Place, Origin> unsettled = new TreeMap<>();
      try (Locks locks = new Locks(surroundings)) {
        forEach((destination, stage) -> locks.takeForChange(stage.place()));
        forEach((destination, stage) -> findUnsettled(destination, unsettled));
        if (unsettled.isEmpty()) {
          publishLocked(planner, otherCommits);
          return;
        }
      }
      // Another run died since this one began. It may hold other destinations, whose locks could
      // come before ours.
      unsettled.forEach(new Recovery(surroundings)::recover);
      surroundings.stopIfCancelled();
    }
  }

  /**
   * A run keeps its steps on disk only while it holds the lock, so any that we find are a dead
   * run's.
   */
  private static void findUnsettled(Destination destination, Map<Place, Origin> unsettled)
      throws IOException {
    for (Place place :
        List.of(Place.beside(destination.path()), Place.inside(destination.path()))) {
      if (Files.isDirectory(place.control())
          && Files.isReadable(place.control())
          && place.stages().stream().anyMatch(stage -> stage.isPrepared() || stage.isCommitted())) {
        unsettled.put(place, destination.origin());
      }
    }
  }

  private void publishLocked(Planner planner, Runnable otherCommits) {
    try {
      forEach(
          (destination, stage) -> {
            stage.prepare(planner.plan(destination));
            surroundings.trace().accept("prepared " + stage.folder());
          });
      surroundings.stopIfCancelled();
      otherCommits.run();
      commitAndApply();
    } finally {
      release();
    }
  }

  private void commitAndApply() {
    try {
      forEach(
          (destination, stage) -> {
            stage.commit();
            surroundings.trace().accept("committed " + stage.folder());
          });
      committed = true;
      forEach(
          (destination, stage) ->
              stage.finish(
                  step -> {
                    changedAny = true;
                    surroundings.trace().accept("changed " + step.target());
                  }));
    } catch (TeckelException failure) {
      committed = changedAny || !retract();
      throw failure;
    }
  }

  private boolean retract() {
    try {
      for (Stage stage : stages.values()) {
        stage.retract();
      }
      return true;
    } catch (IOException failure) {
      LOG.debug("the commit could not be taken back: {}", failure.getClass().getName());
      return false;
    }
  }

  private void forEach(Action action) {
    stages.forEach(
        (destination, stage) -> {
          try {
            action.run(destination, stage);
          } catch (IOException failure) {
            throw destination.failure(failure);
          }
        });
  }

  /** Whether the commit point was passed. If not, no destination was changed. */
  public boolean isCommitted() {
    return committed;
  }

  /**
   * Removes the stages, unless the next run needs them to finish, and lets other runs know that
   * this one is over.
   */
  private void release() {
    boolean unfinished = stages.values().stream().anyMatch(Stage::isCommitted);
    for (Stage stage : unfinished ? List.<Stage>of() : stages.values()) {
      try {
        stage.discard();
        surroundings.trace().accept("discarded " + stage.folder());
      } catch (IOException failure) {
        LOG.debug("a staging folder stays until the next run: {}", failure.getClass().getName());
      }
    }
    for (FileChannel owner : owners) {
      try {
        owner.close();
      } catch (IOException failure) {
        LOG.debug("a staging folder was not released cleanly: {}", failure.getClass().getName());
      }
    }
    owners.clear();
    Stage.LIVE_HERE.remove(run);
  }

  @Override
  public void close() {
    if (!committed) {
      release();
    }
    stages.forEach((destination, stage) -> stage.tidy(destination.missingParents()));
    stages.clear();
  }
}
