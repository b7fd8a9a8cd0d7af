package dev.teckel.internal.files.read.open;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.files.read.FileStamp;
import dev.teckel.internal.files.read.Findings;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.InputFormat;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.OpeningInput;
import dev.teckel.internal.files.read.ReadContext;
import dev.teckel.internal.files.read.ReadWorkers;
import dev.teckel.internal.files.read.csv.CsvReader;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.read.dataset.InputContents;
import dev.teckel.internal.files.read.json.JsonReader;
import dev.teckel.internal.files.read.option.ReadOptions;
import dev.teckel.internal.files.read.parquet.ParquetInspector;
import dev.teckel.internal.files.read.parquet.ParquetReader;
import dev.teckel.internal.files.read.text.BadRecordsFile;
import dev.teckel.internal.files.read.text.BadRows;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Location;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** Opens the inputs of one run, for any engine. Safe to call from several threads. */
public final class InputReader {
  private final ReadContext context;
  private final ParquetInspector parquet;
  private final ReadWorkers workers;

  /** The input that keeps its bad rows at each path. */
  private final Map<Path, String> evidenceOwners = new ConcurrentHashMap<>();

  public InputReader(ReadContext context, ParquetInspector parquet) {
    this.context = context;
    this.parquet = parquet;
    workers = new ReadWorkers(context.threads());
  }

  /**
   * Checks all of the listed files, and describes them. Those of a format that the engines lack
   * have been made Parquet.
   */
  public Dataset open(InputSource input, InputFiles.Listing listing) {
    InputFormat format = InputFormat.ofFiles(input.format()).orElse(InputFormat.PARQUET);
    ReadOptions options = ReadOptions.of(input, format);
    checkListing(input, options, listing);
    List<FileStamp> stamps = listing.files().stream().map(FileStamp::of).toList();
    return FileStamp.guarded(
        () -> read(input, format, options, listing, stamps),
        () -> stamps.forEach(stamp -> stamp.requireUnchanged(input.origin())));
  }

  private Dataset read(
      InputSource input,
      InputFormat format,
      ReadOptions options,
      InputFiles.Listing listing,
      List<FileStamp> stamps) {
    Partitions partitions =
        new Partitions(input.origin(), options.folderColumns() ? listing.all() : List.of());
    OpeningInput reading =
        new OpeningInput(
            input.origin(),
            options,
            context,
            listing.files(),
            partitions.keys(),
            listing.files().size() < listing.all().size() && listing.outlines().isEmpty(),
            workers,
            new Findings(),
            listing.outlines());
    SkippedFiles.check(input, reading, listing).ifPresent(context.report());
    InputContents contents;
    try (BadRows badRows = new BadRows(reading, evidence(reading, input, listing))) {
      try {
        contents =
            switch (format) {
              case CSV -> CsvReader.read(reading, listing.files(), badRows);
              case JSON -> JsonReader.read(reading, listing.files(), badRows);
              case PARQUET -> ParquetReader.read(reading, listing.files(), parquet);
              case EXCEL, XML ->
                  ((FormatReader) reading.connector(format.name().toLowerCase(Locale.ROOT)))
                      .read(reading, listing.files(), badRows);
            };
      } finally {
        // What was detected often explains a failure.
        reading.findings().note(input.origin(), listing.files().size()).ifPresent(context.report());
      }
      badRows.finish();
    }
    if (contents.columns().isEmpty()) {
      String reason =
          listing.files().isEmpty()
              ? "it has no " + InputFormat.title(input.format()) + " files"
              : "it holds no columns";
      throw TeckelException.failed(
          InputProblems.badFile(input.origin(), display(input), reason)
              .withHelp("declare a `schema` to read it as no rows"));
    }
    return Assembly.of(reading, contents, partitions, stamps);
  }

  private void checkListing(InputSource input, ReadOptions options, InputFiles.Listing listing) {
    if (!listing.exists()) {
      if (!options.emptyIfMissing()) {
        throw TeckelException.failed(missing(input));
      }
      context
          .report()
          .accept(
              InputProblems.warning(
                  input.origin(), "has no rows, as there is nothing at `" + display(input) + "`"));
    }
  }

  private Diagnostic missing(InputSource input) {
    boolean glob = display(input).chars().anyMatch(c -> c == '*' || c == '?');
    Diagnostic error =
        InputProblems.error(
            input.origin(),
            ErrorCode.INPUT_UNREADABLE,
            "cannot read `"
                + display(input)
                + "`: "
                + (glob ? "no file matches" : "it does not exist"));
    if (glob || !Location.of(input.path()).isLocal() || !context.workspace().roots().isEmpty()) {
      return error;
    }
    Path path = path(input);
    String[] siblings = path.getParent() == null ? null : path.getParent().toFile().list();
    return siblings == null
        ? error
        : Names.suggest(
            error, String.valueOf(path.getFileName()), new TreeSet<>(List.of(siblings)));
  }

  private Optional<BadRecordsFile> evidence(
      OpeningInput reading, InputSource input, InputFiles.Listing listing) {
    Optional<String> written = reading.options().text().badRecordsPath();
    if (written.isEmpty()) {
      return Optional.empty();
    }
    Path destination = context.workspace().resolve(written.get(), input.origin());
    String place =
        "cannot keep its bad rows in `" + context.workspace().display(destination) + "`: ";
    String name = String.valueOf(destination.getFileName());
    boolean inside =
        Location.of(input.path()).isLocal()
            && destination.startsWith(path(input))
            && (!InputFiles.isHidden(name) || destination.equals(path(input)));
    if (inside || listing.files().stream().anyMatch(file -> file.path().equals(destination))) {
      throw InputProblems.failed(
          input.origin(),
          ErrorCode.PATH,
          place + "it would read them again",
          "give `badRecordsPath` a path outside the input");
    }
    String owner = evidenceOwners.computeIfAbsent(destination, path -> input.name());
    if (!owner.equals(input.name())) {
      throw InputProblems.failed(
          input.origin(),
          ErrorCode.PATH,
          place + "input `" + owner + "` keeps its own there",
          "give each input a `badRecordsPath` of its own");
    }
    BadRecordsFile file = new BadRecordsFile(reading, destination);
    boolean nothingIsNew = listing.outlines().isPresent() && listing.files().isEmpty();
    return context.dryRun() || nothingIsNew ? Optional.empty() : Optional.of(file);
  }

  private Path path(InputSource input) {
    return context.workspace().resolve(input.path(), input.origin());
  }

  private String display(InputSource input) {
    return !Location.of(input.path()).isLocal()
        ? input.path()
        : context.workspace().display(path(input));
  }
}
