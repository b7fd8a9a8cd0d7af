package dev.teckel.internal.files.publish;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.CommitUnknownException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes the outputs of one run from staging to their destinations. Until the commit point no
 * destination changes; after it, all of them will, if need be by the next run's {@link Recovery}.
 */
public final class Publication {
  private static final Logger LOG = LoggerFactory.getLogger(Publication.class);

  /** Decides what to change at a destination, which is locked meanwhile. */
  public interface Planner {
    Changes plan() throws IOException;
  }

  private interface Action {
    void run(Destination destination, Stage stage) throws IOException;
  }

  private final String run =
      Stage.RUN_PREFIX + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
  private final PublishContext context;
  private final List<Place> places = new CopyOnWriteArrayList<>();
  private final Map<Destination, Stage> stages =
      new ConcurrentSkipListMap<>(Comparator.comparing(Destination::place));
  private final Map<Stage, FileChannel> owners = new ConcurrentHashMap<>();
  private final Map<Destination, Planner> ready = new HashMap<>();
  private final Locks held;
  private boolean prepared;

  private boolean changedAny;

  public Publication(PublishContext context) {
    this.context = context;
    held = new Locks(context);
  }

  /** Makes a destination one of the run's. All are added before any is staged. */
  public void add(Destination destination) {
    places.add(destination.place());
  }

  /**
   * An empty folder on the destination's disk, which no reader sees. Several threads may ask at
   * once.
   */
  public Path stage(Destination destination) throws IOException {
    Stage stage = new Stage(destination.place(), run);
    Stage.LIVE_HERE.add(run);
    stages.put(destination, stage);
    try (Locks locks = new Locks(context)) {
      locks.take(stage.place());
      owners.put(stage, stage.create(new Journal.Manifest(destination.missingParents(), places)));
      context.trace().accept("created " + stage.folder());
    }
    return stage.files();
  }

  /**
   * Tells how to plan a destination's changes. Once that is known of all that are staged, they are
   * locked, and their changes are planned and written down.
   */
  public void prepare(Destination destination, Planner planner) {
    ready.put(destination, planner);
    if (!ready.keySet().containsAll(stages.keySet())) {
      return;
    }
    prepared = true;
    lock();
    forEach(
        (each, stage) -> {
          stage.prepare(Objects.requireNonNull(ready.get(each)).plan());
          context.trace().accept("prepared " + stage.folder());
        });
    context.stopIfCancelled();
  }

  private void lock() {
    while (true) {
      Map<Place, Origin> unsettled = new TreeMap<>();
      forEach((destination, stage) -> held.takeForChange(stage.place()));
      forEach((destination, stage) -> findUnsettled(destination, unsettled));
      if (unsettled.isEmpty()) {
        return;
      }
      // Another run died since this one began. It may hold other destinations, whose locks could
      // come before ours.
      held.close();
      unsettled.forEach(new Recovery(context)::recover);
      context.stopIfCancelled();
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

  /** Makes the changes of all destinations. A second call does nothing. */
  public void commit() throws CommitUnknownException {
    try {
      forEach(
          (destination, stage) -> {
            stage.commit();
            context.trace().accept("committed " + stage.folder());
          });

      forEach(
          (destination, stage) ->
              stage.finish(
                  path -> {
                    changedAny = true;
                    context.trace().accept("changed " + path);
                  }));
    } catch (TeckelException failure) {
      if (changedAny || !retract()) {
        throw new CommitUnknownException(failure);
      }
      throw failure;
    } finally {
      end(List.copyOf(stages.keySet()));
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

  /** Gives up one destination, or all once they are prepared. */
  public void abort(Destination destination) {
    end(prepared ? List.copyOf(stages.keySet()) : List.of(destination));
  }

  /**
   * Removes stages, unless the next run needs them to finish, and lets other runs know that they
   * are over.
   */
  private void end(List<Destination> destinations) {
    boolean unfinished = stages.values().stream().anyMatch(Stage::isCommitted);
    Map<Destination, Stage> ended = new LinkedHashMap<>(stages);
    ended.keySet().retainAll(destinations);
    for (Stage stage : ended.values()) {
      try (FileChannel owner = owners.remove(stage)) {
        if (!unfinished) {
          stage.discard();
          context.trace().accept("discarded " + stage.folder());
        }
      } catch (IOException failure) {
        LOG.debug("a staging folder stays until the next run: {}", failure.getClass().getName());
      }
    }
    destinations.forEach(stages::remove);
    if (stages.isEmpty()) {
      Stage.LIVE_HERE.remove(run);
    }
    held.close();
    ended.forEach((destination, stage) -> stage.tidy(destination.missingParents()));
  }

  /** Waits for a run that is publishing a destination, and finishes what a dead one left. */
  public void await(Destination destination) {
    new Recovery(context).aroundOutput(destination.path(), destination.origin());
  }

  /** Removes entries of a destination's state, and its folder with the last. */
  public void removeState(Destination destination, Set<String> names) throws IOException {
    Place place = destination.place();
    if (Files.isDirectory(place.state(), LinkOption.NOFOLLOW_LINKS)) {
      try (Locks locks = new Locks(context)) {
        locks.take(place);
        for (String name : names) {
          Files.deleteIfExists(place.state().resolve(name));
        }
        Disk.prune(place.state(), 1);
        Disk.sync(Disk.exists(place.state()) ? place.state() : Disk.parent(place.state()));
      }
    }
  }
}
