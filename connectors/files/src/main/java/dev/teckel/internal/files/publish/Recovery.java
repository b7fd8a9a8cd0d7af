package dev.teckel.internal.files.publish;

import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.read.FileStamp;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.write.WriteFailure;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finishes the publications that dead runs had committed, and removes whatever else they left. */
public final class Recovery {
  private static final Logger LOG = LoggerFactory.getLogger(Recovery.class);

  /** Other programs may add files to a folder without end. */
  private static final int MOST_LISTINGS = 10;

  private final PublishContext context;
  private final Workspace workspace;

  public Recovery(PublishContext context) {
    this.context = context;
    this.workspace = context.workspace();
  }

  /** An input's files, each as it was when it was listed. */
  public record Listed(InputFiles.Listing listing, List<FileStamp> stamps) {
    public static Listed of(InputFiles.Listing listing) {
      return new Listed(listing, listing.files().stream().map(FileStamp::of).toList());
    }
  }

  /**
   * Lists an input's files as they are between two publications. A listing that met one differs
   * from the listing after it, and recovering waits for its end.
   */
  public Listed list(InputSource input) {
    Path path = workspace.resolve(input.path(), input.origin());
    Listed before = null;
    for (int tries = 1; ; tries++) {
      try {
        Listed now = Listed.of(InputFiles.list(input, workspace));
        if (Files.isRegularFile(path) || now.equals(before) || tries == MOST_LISTINGS) {
          return now;
        }
        before = now;
      } catch (TeckelException failure) {
        // A part may have been removed between being listed and being looked at.
        if (tries == MOST_LISTINGS) {
          throw failure;
        }
      }
      around(path, input.origin());
    }
  }

  /** Recovers every destination that a path or glob is, lies in, or holds. */
  public void around(Path pathOrGlob, Origin origin) {
    Path fixed = pathOrGlob;
    while (!Files.exists(fixed) && fixed.toString().chars().anyMatch(c -> "*?[{".indexOf(c) >= 0)) {
      fixed = Disk.parent(fixed);
    }
    boolean shallow = !fixed.equals(pathOrGlob) && !pathOrGlob.toString().contains("**");
    int depth = shallow ? pathOrGlob.getNameCount() - fixed.getNameCount() : Integer.MAX_VALUE;
    recoverAll(fixed, depth, name -> true, origin);
  }

  /**
   * Recovers every destination that an output's path is or lies in, and those in its partitions.
   */
  public void aroundOutput(Path path, Origin origin) {
    recoverAll(path, Integer.MAX_VALUE, name -> name.contains("="), origin);
  }

  private void recoverAll(Path top, int depth, Predicate<String> enters, Origin origin) {
    Path real = Workspace.followLinks(top);
    Set<Place> places = new TreeSet<>();
    for (Path path = real; path.getParent() != null; path = path.getParent()) {
      places.add(Place.beside(path));
      places.add(Place.inside(path));
    }
    findBelow(real, depth, enters, places);
    for (Place place : places) {
      if (Files.isDirectory(place.control(), LinkOption.NOFOLLOW_LINKS)) {
        recover(place, origin);
      }
    }
  }

  private static void findBelow(
      Path folder, int depth, Predicate<String> enters, Set<Place> places) {
    if (depth == 0 || !Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        if (entry.getFileName().toString().startsWith(".")) {
          Place.ofControl(entry).ifPresent(places::add);
        } else if (enters.test(entry.getFileName().toString())) {
          findBelow(entry, depth - 1, enters, places);
        }
      }
    } catch (IOException | DirectoryIteratorException unreadable) {
      LOG.debug(
          "a folder is not searched for unfinished runs: {}", unreadable.getClass().getName());
    }
  }

  /**
   * Litter that cannot be removed harms nobody, but a publication that cannot be finished stops the
   * run.
   */
  void recover(Place place, Origin origin) {
    try {
      requireAllowed(place);
      for (Stage stage : abandoned(place)) {
        settle(stage);
      }
    } catch (IOException failure) {
      if (mayBeCommitted(place)) {
        throw TeckelException.failed(
            Diagnostic.error(
                    ErrorCode.PATH,
                    "an earlier run stopped while it published `"
                        + workspace.display(place.destination())
                        + "`, which `"
                        + origin.asset()
                        + "` needs, and cannot be finished: "
                        + WriteFailure.reason(failure))
                .at(origin)
                .withHelp(
                    "its data is in `"
                        + workspace.display(place.control())
                        + "`; remove the obstacle and run again, or remove that folder to give the data up"),
            failure);
      }
      LOG.debug("what an earlier run left stays: {}", failure.getClass().getName());
    }
  }

  private void requireAllowed(Place place) throws IOException {
    if (!workspace.allows(place.control()) || !workspace.allows(place.destination())) {
      throw new IOException("`" + place.control() + "` is outside the allowed folders");
    }
  }

  private static boolean mayBeCommitted(Place place) {
    try {
      return place.stages().stream().anyMatch(stage -> stage.isCommitted() || stage.isPrepared());
    } catch (IOException unreadable) {
      return false;
    }
  }

  private List<Stage> abandoned(Place place) throws IOException {
    List<Stage> abandoned = new ArrayList<>();
    try (Locks locks = new Locks(context)) {
      locks.take(place);
      for (Stage stage : place.stages()) {
        if (stage.isAbandoned()) {
          abandoned.add(stage);
        }
      }
    }
    return abandoned;
  }

  /** Settles every stage of the run that left this one, so that its outputs stay all or nothing. */
  private void settle(Stage found) throws IOException {
    List<Stage> stages = new ArrayList<>();
    for (Place place : found.manifest().places()) {
      Stage stage = new Stage(place, found.run());
      if (Disk.exists(stage.folder())) {
        if (!Workspace.followLinks(stage.folder()).equals(stage.folder())) {
          throw new IOException("`" + stage.folder() + "` is reached through a link");
        }
        stages.add(stage);
      }
    }
    Map<Stage, Integer> madeParents = new LinkedHashMap<>();
    try (Locks locks = new Locks(context)) {
      for (Stage stage : stages) {
        requireAllowed(stage.place());
        locks.takeForChange(stage.place());
        madeParents.put(stage, stage.manifest().madeParents());
      }
      if (stages.stream().anyMatch(Stage::isCommitted)) {
        finish(stages);
      }
      for (Stage stage : stages) {
        stage.discard();
        context.trace().accept("discarded " + stage.folder());
      }
    }
    madeParents.forEach(Stage::tidy);
  }

  private void finish(List<Stage> stages) throws IOException {
    for (Stage stage : stages) {
      stage.commit();
    }
    for (Stage stage : stages) {
      stage.finish(path -> context.trace().accept("changed " + path));
    }
    String names =
        stages.stream()
            .map(stage -> "`" + workspace.display(stage.place().destination()) + "`")
            .collect(Collectors.joining(", "));
    context
        .report()
        .accept(
            Diagnostic.note(
                "finished publishing " + names + " for an earlier run that was stopped"));
  }
}
