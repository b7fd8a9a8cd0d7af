package dev.teckel.internal.io.publish;

import dev.teckel.internal.io.path.DeltaLog;
import dev.teckel.internal.io.path.Workspace;
import dev.teckel.internal.io.read.InputFiles;
import dev.teckel.internal.io.write.WriteFailure;
import dev.teckel.internal.io.write.WriteOptions;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Where an output goes, and the rules of its mode about what may be there. */
public final class Destination {
  private final OutputSource output;
  private final WriteOptions options;
  private final Workspace workspace;
  private final Optional<String> address;
  private final Path written;
  private final Path path;
  private final Place place;
  private final int missingParents;

  /**
   * The files of the run's input at this very path, which an overwrite may replace whatever their
   * names.
   */
  private final Set<Path> inputFiles = new HashSet<>();

  /** What was here at the start, if the run both reads and overwrites it. */
  private final Optional<ExistingFiles> contentsRead;

  public Destination(
      OutputSource output, WriteOptions options, Workspace workspace, List<InputSource> inputs) {
    this(output, options, workspace, inputs, Optional.empty());
  }

  /** A local stand-in for the destination at an address, which is what messages show. */
  public static Destination standingFor(
      String address, OutputSource output, WriteOptions options, Workspace workspace) {
    return new Destination(output, options, workspace, List.of(), Optional.of(address));
  }

  private Destination(
      OutputSource output,
      WriteOptions options,
      Workspace workspace,
      List<InputSource> inputs,
      Optional<String> address) {
    this.address = address;
    this.output = output;
    this.options = options;
    this.workspace = workspace;
    this.written = workspace.resolve(output.path(), output.origin());
    this.path = Workspace.followLinks(written);
    this.missingParents =
        Disk.parent(path).getNameCount() - nearestExisting(Disk.parent(path)).getNameCount();
    try {
      this.place = Place.choose(path, workspace);
      if (output.mode() == WriteMode.OVERWRITE) {
        refuseWorkingDirectory();
      }
      this.contentsRead =
          output.mode() == WriteMode.OVERWRITE && noteInputs(inputs)
              ? Optional.of(contents())
              : Optional.empty();
    } catch (IOException failure) {
      throw failure(failure);
    }
  }

  private boolean noteInputs(List<InputSource> inputs) {
    boolean isRead = false;
    for (InputSource input : inputs) {
      try {
        Path source = workspace.resolve(input.path(), input.origin());
        Path real = Workspace.followLinks(source);
        isRead |= real.startsWith(path);
        if (real.equals(path)) {
          InputFiles.of(input, workspace)
              .forEach(file -> inputFiles.add(path.resolve(source.relativize(file))));
        }
      } catch (TeckelException reportedWhenOpened) {
        // An input that cannot be listed gives no leave to remove anything.
      }
    }
    return isRead;
  }

  private void refuseWorkingDirectory() {
    if (Workspace.followLinks(workspace.base()).startsWith(path)) {
      throw TeckelException.failed(
          problem(
                  ErrorCode.PATH,
                  "would overwrite `"
                      + output.path()
                      + "`, which is or holds the working directory")
              .withHelp("write to a folder of its own"));
    }
  }

  /** What is here now. */
  public ExistingFiles contents() throws IOException {
    boolean exists = Disk.exists(path);
    boolean list =
        exists
            && (output.mode() == WriteMode.OVERWRITE || output.mode() == WriteMode.APPEND)
            && Files.isDirectory(path) == options.isFolder();
    return new ExistingFiles(path, exists, list ? Disk.files(path) : new TreeMap<>());
  }

  /**
   * Applies the mode: fails if the output must not be written here, and says no if it is to be
   * skipped.
   */
  public boolean admits(ExistingFiles contents) {
    if (contents.exists() && output.mode() == WriteMode.IGNORE) {
      return false;
    }
    if (contents.exists() && output.mode() == WriteMode.ERROR) {
      throw TeckelException.failed(
          problem(
                  ErrorCode.OUTPUT_EXISTS,
                  "would be written to `" + display() + "`, which already exists")
              .withHelp("set `mode` to `overwrite`, `append` or `ignore`, or remove it"));
    }
    if (contents.exists()) {
      requireKind();
      requireWritable(path);
    }
    requireWritableFolder(Disk.parent(place.control()));
    workspace.confine(place.control(), origin());
    if (contentsRead.isPresent() && !contentsRead.get().equals(contents)) {
      throw TeckelException.failed(
          problem(
                  ErrorCode.PATH,
                  "would overwrite `" + display() + "`, which has changed since this run read it")
              .withHelp("run again, so that the change is not lost"));
    }
    if (options.isFolder() && output.mode() == WriteMode.OVERWRITE && !options.dynamic()) {
      contents.files().keySet().forEach(this::requireReplaceable);
    }
    if (options.isFolder() && isOfDeltaTable(path)) {
      throw TeckelException.failed(
          problem(
                  ErrorCode.PATH,
                  "would write plain files to `" + display() + "`, which belongs to a Delta table")
              .withHelp("write the table with `format: delta`, or write to another folder"));
    }
    return true;
  }

  /** A table would not have the new files, and would miss those that they replace. */
  private static boolean isOfDeltaTable(Path folder) {
    return DeltaLog.isIn(folder)
        || (String.valueOf(folder.getFileName()).contains("=")
            && isOfDeltaTable(Disk.parent(folder)));
  }

  private void requireKind() {
    if (options.isFolder() && !Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      throw TeckelException.failed(
          problem(
                  ErrorCode.PATH,
                  "is a folder of part files, but `" + display() + "` is not a folder")
              .withHelp("end the path in `." + options.format() + "` to write one file"));
    }
    if (!options.isFolder() && !Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) {
      Diagnostic problem =
          problem(ErrorCode.PATH, "is one file, but `" + display() + "` is not a file");
      throw TeckelException.failed(
          Files.isDirectory(path)
              ? problem.withHelp("end the path in `/` to write a folder of part files")
              : problem);
    }
  }

  void requireReplaceable(Path file) {
    if (!inputFiles.contains(file) && !PartFiles.isReplaceable(path.relativize(file))) {
      throw TeckelException.failed(
          problem(
                  ErrorCode.PATH,
                  "would overwrite the folder `"
                      + display()
                      + "`, which holds `"
                      + path.relativize(file)
                      + "`, and that is not a part file")
              .withHelp("move it away, or write to a folder of its own"));
    }
  }

  /** Fails unless a folder is writable, or can be made. */
  void requireWritableFolder(Path folder) {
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

  /**
   * The changes that make staged data this destination's, given what it holds. Call it under the
   * lock.
   */
  public List<FileChange> plan(Path staged, ExistingFiles contents) throws IOException {
    if (options.isFolder()) {
      return new FolderPlan(this, contents, staged).steps();
    }
    return List.of(put(staged, path, contents));
  }

  static FileChange put(Path staged, Path target, ExistingFiles contents) throws IOException {
    Disk.inheritAccess(target, staged);
    return new FileChange.Put(staged, target, Optional.ofNullable(contents.files().get(target)));
  }

  /** A failure of the file system, in terms of this output. */
  public TeckelException failure(IOException cause) {
    return WriteFailure.of(origin(), display(), WriteFailure.reason(cause), cause);
  }

  TeckelException unwritable(String reason) {
    return WriteFailure.of(origin(), display(), reason, null);
  }

  /** An error whose message goes on from the output's name. */
  public Diagnostic problem(ErrorCode code, String fault) {
    return Diagnostic.error(code, "output `" + output.name() + "` " + fault).at(origin());
  }

  /** The path as messages show it. */
  public String display() {
    return address.orElseGet(() -> workspace.display(written));
  }

  /** The path as the document gives it, made absolute. */
  public Path written() {
    return written;
  }

  /** The path with its links followed: a link is written through, and stays a link. */
  public Path path() {
    return path;
  }

  public OutputSource output() {
    return output;
  }

  public WriteOptions options() {
    return options;
  }

  public Origin origin() {
    return output.origin();
  }

  Place place() {
    return place;
  }

  int missingParents() {
    return missingParents;
  }
}
