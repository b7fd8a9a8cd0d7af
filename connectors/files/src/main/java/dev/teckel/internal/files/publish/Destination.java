package dev.teckel.internal.files.publish;

import dev.teckel.internal.files.path.DeltaLog;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.write.WriteFailure;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.CommitRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** A file or a folder of this machine that an output goes to. */
public final class Destination extends FileTarget {
  private final Workspace workspace;
  private final Path path;
  private final Place place;
  private final int missingParents;

  /**
   * The files of the run's input at this very path, which an overwrite may replace whatever their
   * names.
   */
  private final Set<Path> inputFiles = new HashSet<>();

  public Destination(
      OutputSource output, WriteOptions options, Workspace workspace, List<InputSource> inputs) {
    super(output, options, Overlaps.display(output, workspace));
    this.workspace = workspace;
    this.path = Workspace.followLinks(workspace.resolve(output.path(), output.origin()));
    this.missingParents =
        Disk.parent(path).getNameCount() - nearestExisting(Disk.parent(path)).getNameCount();
    try {
      this.place = Place.choose(path, workspace);
    } catch (IOException failure) {
      throw failure(failure);
    }
    if (output.mode() == WriteMode.OVERWRITE) {
      refuseWorkingDirectory();
      inputs.forEach(this::noteInput);
    }
  }

  private void noteInput(InputSource input) {
    try {
      Path source = workspace.resolve(input.path(), input.origin());
      if (Workspace.followLinks(source).equals(path)) {
        InputFiles.of(input, workspace)
            .forEach(file -> inputFiles.add(path.resolve(source.relativize(file))));
      }
    } catch (TeckelException reportedWhenOpened) {
      // An input that cannot be listed gives no leave to remove anything.
    }
  }

  private void refuseWorkingDirectory() {
    if (Workspace.followLinks(workspace.base()).startsWith(path)) {
      throw TeckelException.failed(
          problem(
                  ErrorCode.PATH,
                  "would overwrite `"
                      + output().path()
                      + "`, which is or holds the working directory")
              .withHelp("write to a folder of its own"));
    }
  }

  /** What is here now. */
  public ExistingFiles contents() throws IOException {
    ExistingFiles unlisted = new ExistingFiles(path, Disk.exists(path), new TreeMap<>());
    return unlisted.exists()
            && (changes(unlisted) || Disk.exists(place.state()))
            && Files.isDirectory(path) == options().isFolder()
        ? new ExistingFiles(path, true, Disk.files(path))
        : unlisted;
  }

  /** What commits have kept here. It means nothing once the data is gone. */
  public Map<String, String> state() throws IOException {
    return Disk.exists(path) ? new StateFolder(place.state()).entries() : Map.of();
  }

  /** A file of its checkpoint, unless that is gone. */
  public Optional<Path> checkpointFile(String file) {
    return new StateFolder(place.state()).checkpointFile(file);
  }

  /** Refuses a destination that cannot be written, or that holds what must stay. */
  public void check(ExistingFiles contents) {
    if (contents.exists()) {
      requireKind(
          Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS),
          Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS));
      requireWritable(path);
    }
    requireWritableFolder(Disk.parent(place.control()));
    workspace.confine(place.control(), origin());
    requireOwn(contents, isOfDeltaTable(path));
  }

  private static boolean isOfDeltaTable(Path folder) {
    return DeltaLog.isIn(folder)
        || (String.valueOf(folder.getFileName()).contains("=")
            && isOfDeltaTable(Disk.parent(folder)));
  }

  @Override
  void requireReplaceable(ExistingFiles existing, Path file) {
    if (!inputFiles.contains(file)) {
      super.requireReplaceable(existing, file);
    }
  }

  /** Fails unless a folder is writable, or can be made. */
  private void requireWritableFolder(Path folder) {
    Path existing = nearestExisting(folder);
    if (!Files.isDirectory(existing)) {
      throw unwritable("`" + workspace.display(existing) + "` is not a folder");
    }
    requireWritable(existing);
  }

  private void requireWritable(Path existing) {
    if (!Files.isWritable(existing)) {
      throw unwritable("`" + workspace.display(existing) + "` is read-only");
    }
  }

  private static Path nearestExisting(Path path) {
    Path existing = path;
    while (existing.getParent() != null && !Disk.exists(existing)) {
      existing = existing.getParent();
    }
    return existing;
  }

  /** The changes that make a delivery this destination's. Call it under the lock. */
  public Changes plan(Delivery delivery, ExistingFiles contents, CommitRequest request)
      throws IOException {
    FolderPlan plan =
        options().isFolder()
            ? FolderPlan.of(this, contents, delivery)
            : new FolderPlan(
                delivery.addsRows() ? Map.of(path, delivery.staged()) : Map.of(), Set.of());
    String commit = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    String rows = request.checkpoint().isPresent() ? after(plan, contents).rows() : "";
    Map<String, String> state = state();
    Map<String, String> entries =
        contents.checkpoint(state).entries(state, request, this, commit, rows);
    List<FileChange> steps =
        options().isFolder()
            ? steps(plan, delivery.staged(), contents)
            : delivery.addsRows() ? List.of(put(delivery.staged(), path, contents)) : List.of();
    return new Changes(steps, entries, CheckpointEntry.added(request, commit));
  }

  /** A rename keeps a file's size and time. */
  private ExistingFiles after(FolderPlan plan, ExistingFiles contents) throws IOException {
    NavigableMap<Path, Fingerprint> files = new TreeMap<>(contents.files());
    plan.stale().forEach(files::remove);
    for (Map.Entry<Path, Path> part : plan.added().entrySet()) {
      files.put(part.getKey(), Fingerprint.of(part.getValue()).orElseThrow());
    }
    return new ExistingFiles(path, true, files);
  }

  /** A folder itself stays, and new parts arrive before old ones leave. */
  private List<FileChange> steps(FolderPlan plan, Path staged, ExistingFiles contents)
      throws IOException {
    if (!contents.exists()) {
      return List.of(wholeFolder(staged, plan.added()));
    }
    Stream.concat(plan.added().keySet().stream(), plan.stale().stream())
        .map(Disk::parent)
        .distinct()
        .forEach(this::requireOwnFolder);
    List<FileChange> changes = new ArrayList<>();
    for (Map.Entry<Path, Path> part : plan.added().entrySet()) {
      changes.add(put(part.getValue(), part.getKey(), contents));
    }
    for (Path file : plan.stale()) {
      if (!plan.added().containsKey(file)) {
        changes.add(
            new FileChange.Remove(file, Objects.requireNonNull(contents.files().get(file))));
      }
    }
    return changes;
  }

  private static FileChange put(Path staged, Path target, ExistingFiles contents)
      throws IOException {
    Disk.inheritAccess(target, staged);
    return new FileChange.Put(staged, target, Optional.ofNullable(contents.files().get(target)));
  }

  /** A new folder is put together in staging, and appears in one rename. */
  private FileChange wholeFolder(Path staged, Map<Path, Path> parts) throws IOException {
    Path whole = Files.createDirectory(staged.resolveSibling("folder"));
    Set<Path> folders = new LinkedHashSet<>(List.of(whole));
    for (Map.Entry<Path, Path> part : parts.entrySet()) {
      Path target = whole.resolve(path.relativize(part.getKey()));
      Files.createDirectories(Disk.parent(target));
      Files.move(part.getValue(), target);
      Path parent = Disk.parent(target);
      while (folders.add(parent)) {
        parent = Disk.parent(parent);
      }
    }
    Disk.syncAll(folders);
    return new FileChange.Put(whole, path, Optional.empty());
  }

  private void requireOwnFolder(Path partition) {
    if (!Workspace.followLinks(partition).equals(partition)) {
      throw unwritable("its partition `" + path.relativize(partition) + "` is a link");
    }
    requireWritableFolder(partition);
  }

  private TeckelException unwritable(String reason) {
    return WriteFailure.of(origin(), display(), reason, null);
  }

  /** The path with its links followed: a link is written through, and stays a link. */
  public Path path() {
    return path;
  }

  Place place() {
    return place;
  }

  int missingParents() {
    return missingParents;
  }
}
