package dev.teckel.internal.connector.input;

import dev.teckel.internal.connector.FileFormat;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.publish.Digest;
import dev.teckel.internal.files.publish.Recovery;
import dev.teckel.internal.files.read.FileStamp;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.InputFormat;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.Outlines;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.read.dataset.InferredText;
import dev.teckel.internal.files.read.open.Partitions;
import dev.teckel.internal.files.read.open.SkippedFiles;
import dev.teckel.internal.files.read.open.TableFolders;
import dev.teckel.internal.files.read.option.ReadOptions;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Condition;
import dev.teckel.spi.ScanRequest;
import dev.teckel.spi.Splits;
import dev.teckel.spi.TableSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The source of a file, a folder or a glob, on this machine or in a bucket. With a {@code schema},
 * a file is opened only if a scan needs it. Without one, the types come from all files.
 */
public final class FileSource implements TableSource {
  /** An engine's check of local files. */
  public interface Opener {
    Dataset open(InputSource input, InputFiles.Listing files);
  }

  private final RunConnectors run;
  private final InputSource input;
  private final Opener engine;
  private final ReadOptions options;
  private final Optional<FetchedFiles> objects;
  private final Optional<Excerpts> excerpts;
  private final Map<InputFile, FileStamp> stamps = new HashMap<>();

  /** What is known of each set of files that has been opened. */
  private final Map<List<InputFile>, Dataset> opened = new HashMap<>();

  private InputFiles.Listing listing = new InputFiles.Listing(false, List.of(), List.of());
  private Partitions partitions;
  private boolean declared;
  private Optional<TrackedFiles> tracked = Optional.empty();

  /** The files that are opened to learn the columns. */
  private List<InputFile> describing = List.of();

  public FileSource(RunConnectors run, InputSource input, Opener engine) {
    this.run = run;
    this.input = input;
    this.engine = engine;

    Optional<FileFormat> foreign = run.formats().fileFormat(input.origin(), input.format());
    options = ReadOptions.of(input, format());
    objects = FetchedFiles.of(run, input);
    excerpts =
        foreign.isPresent()
                || (objects.filter(FetchedFiles::fetchesParts).isPresent() && isColumnar())
            ? Optional.of(new Excerpts(run, input, objects, foreign))
            : Optional.empty();
    partitions = new Partitions(input.origin(), List.of());
  }

  public static boolean reads(String format) {
    return InputFormat.ofFiles(format).isPresent();
  }

  private InputFormat format() {
    return InputFormat.ofFiles(input.format()).orElseThrow();
  }

  /**
   * Describes the input without opening the files that earlier runs have outlined.
   *
   * @param countsGoneFiles whether the types are also those of the files that are gone
   */
  public Description describe(FileHistory earlier, boolean countsGoneFiles) {
    list();
    TrackedFiles files =
        new TrackedFiles(
            run,
            earlier,
            countsGoneFiles,
            listing.files(),
            file -> objects.isPresent() ? "" : stamps.computeIfAbsent(file, FileStamp::of).text(),
            this::content);
    tracked = Optional.of(files);
    // The file of bad rows is of the whole input, unless that gives each row only once.
    describing =
        options.text().badRecordsPath().isPresent() && !countsGoneFiles
            ? listing.files()
            : sufficientWithOutlines(files.unknown());
    return description();
  }

  private String content(InputFile file) {
    try {
      return objects.isPresent()
          ? objects.get().tag(file)
          : file.size() + " " + new Digest().addContent(file.path());
    } catch (IOException failure) {
      throw InputProblems.unreadable(input.origin(), file.display(), failure);
    }
  }

  /** The files as they are now, if they were described with their history. */
  public Optional<FileHistory> history() {
    return tracked.map(TrackedFiles::history);
  }

  /** As {@link Outlines#spelling}. */
  public String spelling(String column) {
    return tracked.map(files -> files.outlines().spelling(column)).orElse("");
  }

  /** The columns that are text for want of a type that holds them. */
  public List<InferredText> inferredText() {
    if (tracked.isEmpty()) {
      return ready().map(Dataset::inferredText).orElse(List.of());
    }
    return described().inferredText().stream()
        .map(text -> tracked.get().judged(input.origin(), text, () -> open(listing.files())))
        .toList();
  }

  @Override
  public Description describe() {
    list();
    // The file of bad rows is written once, and is of the whole input.
    declared =
        options.schema().isPresent() && options.text().badRecordsPath().isEmpty() && skipsRows();
    describing = declared ? List.of() : listing.files();
    return description();
  }

  private void list() {
    listing = objects.map(FetchedFiles::list).orElseGet(this::listLocal);
    if (options.folderColumns()) {
      partitions = new Partitions(input.origin(), listing.files());
    }
    if (!listing.skipped().isEmpty()) {
      objects.ifPresent(
          bucket ->
              bucket.download(SkippedFiles.compared(input, listing), SkippedFiles.NEEDED_BYTES));
    }
  }

  private Description description() {
    StringJoiner version = new StringJoiner("\n");
    for (InputFile file : listing.files()) {
      version.add(
          file.display()
              + " "
              + file.size()
              + " "
              + objects
                  .map(bucket -> bucket.tag(file))
                  .orElseGet(
                      () ->
                          String.valueOf(
                              stamps
                                  .computeIfAbsent(file, FileStamp::of)
                                  .state()
                                  .get("lastModifiedTime"))));
    }
    Dataset dataset = described();
    long rows =
        dataset.groups().stream()
            .flatMap(group -> group.files().stream())
            .mapToLong(DataFile::rows)
            .sum();
    return new Description(
        dataset.ownSchema(),
        rows > 0 ? OptionalLong.of(rows) : OptionalLong.empty(),
        Optional.of(version.toString()));
  }

  private InputFiles.Listing listLocal() {
    if (run.owns(input.path())) {
      return InputFiles.list(input, new Workspace(run.baseDirectory(), List.of()));
    }
    Recovery.Listed listed = new Recovery(run.publishing()).list(input);
    listed.stamps().forEach(stamp -> stamps.put(stamp.file(), stamp));
    InputFiles.Listing found = listed.listing();
    if (isColumnar() && excerpts.isEmpty()) {
      TableFolders.refuse(input, found, run.workspace());
    }
    return found;
  }

  /** Whether a scan can do less than read every file. */
  public boolean skipsRows() {
    return objects.isPresent() || excerpts.isPresent() || !partitions.keys().isEmpty();
  }

  /** Whether the engine reads the files as Parquet. */
  public boolean isColumnar() {
    return format() == InputFormat.PARQUET;
  }

  /** All the files as an engine reads them, if describing has brought them that far. */
  public Optional<Dataset> ready() {
    return declared || excerpts.isPresent() || describing.size() < listing.files().size()
        ? Optional.empty()
        : Optional.of(described());
  }

  private Dataset described() {
    return open(describing);
  }

  @Override
  public synchronized Splits scan(ScanRequest request) {
    Dataset described = described();
    List<InputFile> files =
        listing.files().stream()
            .filter(file -> request.wants(file.display()))
            .filter(
                file ->
                    !declared
                        || request
                            .predicate()
                            .mayHold(
                                column ->
                                    partitions.bounds(
                                        input.origin(), file, column, described.type(column))))
            .toList();
    List<InputFile> some = tracked.isPresent() ? covering(files) : sufficient(files);
    Dataset matching =
        open(some)
            .matching(request.predicate())
            .only((group, file) -> request.wants(file.source()));
    return excerpts.isEmpty() || some.isEmpty()
        ? matching
        : guarded(some, () -> withRows(some, matching, request));
  }

  /** These files, or more that have been opened already. */
  private List<InputFile> covering(List<InputFile> files) {
    return opened.keySet().stream()
        .filter(more -> new HashSet<>(more).containsAll(files))
        .findFirst()
        .orElseGet(() -> sufficientWithOutlines(files));
  }

  /** Outlines name no file and hold no value, so an error is told from all the files. */
  private List<InputFile> sufficientWithOutlines(List<InputFile> files) {
    try {
      open(files);
      return files;
    } catch (TeckelException | Outlines.Insufficient ofSome) {
      run.checkCancelled();
      if (!tracked.orElseThrow().outlines().forgetGoneFiles() && files.equals(listing.files())) {
        throw ofSome;
      }
      return listing.files();
    }
  }

  /**
   * The other files may have a declared column that these lack, tell their decimal mark, or
   * contradict their folders.
   */
  private List<InputFile> sufficient(List<InputFile> files) {
    try {
      if (open(files).twins().isEmpty()) {
        return files;
      }
    } catch (TeckelException ofSome) {
      if (files.size() == listing.files().size() || ofSome.getCause() != null) {
        throw ofSome;
      }
    }
    return listing.files();
  }

  private synchronized Dataset open(List<InputFile> files) {
    if (!opened.containsKey(files)) {
      opened.put(
          files,
          guarded(
              files,
              () -> {
                if (excerpts.isEmpty() && isColumnar()) {
                  objects.ifPresent(bucket -> bucket.provideParquet(files));
                } else if (excerpts.isEmpty()) {
                  objects.ifPresent(bucket -> bucket.download(files, Long.MAX_VALUE));
                }
                List<InputFile> local = excerpts.map(parts -> parts.outlines(files)).orElse(files);
                // What the listing lacks or passes over is reported once.
                return engine.open(input, listed(local, opened.isEmpty()));
              }));
    }
    return Objects.requireNonNull(opened.get(files));
  }

  private InputFiles.Listing listed(List<InputFile> files, boolean first) {
    return new InputFiles.Listing(
        listing.exists() || !first,
        files,
        first ? listing.skipped() : List.of(),
        listing.files(),
        tracked.map(TrackedFiles::outlines));
  }

  /** The rows in the place of their outlines, which still tell the columns and types. */
  private Dataset withRows(List<InputFile> files, Dataset outlined, ScanRequest request) {
    // Some checks are of every value.
    boolean whole =
        !outlined.twins().isEmpty() || options.nanoseconds() == ReadOptions.Nanoseconds.ERROR;
    ScanRequest needed =
        whole
            ? new ScanRequest(outlined.schema().names(), Condition.ALWAYS, OptionalLong.empty())
            : request;
    List<InputFile> rows = excerpts.orElseThrow().rows(files, outlined, needed);
    Set<Path> paths = rows.stream().map(InputFile::path).collect(Collectors.toSet());
    List<InputFile> both =
        Stream.concat(excerpts.orElseThrow().outlines(files).stream(), rows.stream()).toList();
    // Only an outline has the Arrow types, for which a column may be refused.
    outlined.requireReadable(request.columns());
    return engine
        .open(input, listed(both, false))
        .only((group, file) -> paths.contains(file.path()));
  }

  /** Fails if a local file is not as it was listed. */
  private Dataset guarded(List<InputFile> files, Supplier<Dataset> reading) {
    return FileStamp.guarded(
        reading,
        () ->
            files.stream()
                .map(stamps::get)
                .filter(Objects::nonNull)
                .forEach(stamp -> stamp.requireUnchanged(input.origin())));
  }
}
