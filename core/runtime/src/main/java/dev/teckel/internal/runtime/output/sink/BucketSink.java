package dev.teckel.internal.runtime.output.sink;

import dev.teckel.internal.connector.Bucket;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.path.DeltaLog;
import dev.teckel.internal.files.publish.CheckpointEntry;
import dev.teckel.internal.files.publish.Digest;
import dev.teckel.internal.files.publish.ExistingFiles;
import dev.teckel.internal.files.publish.FileTarget;
import dev.teckel.internal.files.publish.Fingerprint;
import dev.teckel.internal.files.write.OutputFormat;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Checkpoint;
import dev.teckel.spi.Location;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.Sink;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ThreadLocalRandom;

/**
 * What one object and a folder of objects have in common. The rules for files see the destination
 * as the path {@code /}, and each object below it by the rest of its key.
 */
abstract class BucketSink implements Sink {
  static final Path ROOT = Path.of("/");

  final RunConnectors run;
  final FileTarget target;
  final Location.InBucket place;
  final Bucket bucket;
  final StagedFiles<?> files;

  /** The objects that were there when the destination was described. */
  final Map<Path, Bucket.Entry> seen = new TreeMap<>();

  /** By key. */
  final Map<String, Bucket.Upload> uploads = new ConcurrentSkipListMap<>();

  /** Tells this sink's objects from those of any other. */
  final String writer = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());

  final CheckpointObjects checkpointFiles;

  /** The state, its checkpoint and the version, as they were described. */
  Map<String, String> state = Map.of();

  CheckpointEntry checkpoint = new CheckpointEntry("", "");
  String version = "";

  /** Whether the request that commits may have reached the server. */
  boolean commitSent;

  private final Map<Path, Path> copies = new HashMap<>();
  private final String hiddenPrefix;
  private boolean exists;

  /**
   * @param hiddenPrefix that of a folder whose hidden objects belong to the destination
   */
  BucketSink(
      Sinks<?> sinks,
      FileTarget target,
      Location.InBucket place,
      String checkpointPrefix,
      String hiddenPrefix) {
    this.hiddenPrefix = hiddenPrefix;
    this.run = sinks.connectors().orElseThrow();
    this.target = target;
    this.place = place;
    bucket = Bucket.of(run, target.origin(), place, new OptionValues(target.output()));
    files = new StagedFiles<>(sinks, target, this::fetch);
    checkpointFiles = new CheckpointObjects(run, target, bucket, checkpointPrefix);
    run.staging().offer(target.output(), bucket, hiddenPrefix);
  }

  /** Takes note of the object of the very key, or else of those below it, and judges them. */
  final void see(Optional<Bucket.Entry> one, List<Bucket.Entry> below) throws IOException {
    seen.clear();
    one.ifPresent(entry -> seen.put(ROOT, entry));
    exists = one.isPresent() || !below.isEmpty() || checkpoint.isCurrent();
    if (!exists || !target.changes(contents())) {
      return;
    }
    target.requireKind(one.isEmpty(), one.isPresent());
    for (Bucket.Entry entry : below) {
      String rest = entry.key().substring(place.prefix().length());
      if (rest.matches("(?s)(.*/)?\\.{0,2}/.*|(.*/)?\\.{1,2}|.*\0.*")) {
        throw new IOException("it holds `" + rest + "`, which no file could be named");
      }
      if (!entry.key().endsWith("/")) {
        seen.put(ROOT.resolve(rest), entry);
      }
    }
    target.requireOwn(
        contents(),
        seen.keySet().stream().anyMatch(file -> file.startsWith(ROOT.resolve(DeltaLog.FOLDER))));
  }

  final ExistingFiles contents() {
    SortedMap<Path, Fingerprint> listed = new TreeMap<>();
    seen.forEach(
        (file, entry) ->
            listed.put(
                file,
                new Fingerprint(
                    entry.size(), ChronoUnit.MICROS.between(Instant.EPOCH, entry.modified()))));
    return new ExistingFiles(ROOT, exists, listed);
  }

  static String version(Collection<Bucket.Entry> entries, Map<String, String> state) {
    Digest digest = new Digest().addState(state);
    entries.forEach(entry -> digest.add(entry.key()).add(entry.tag()));
    return digest.toString();
  }

  final synchronized Path fetch(Path file) throws IOException {
    Path copy = copies.get(file);
    if (copy == null) {
      String name =
          file.equals(ROOT)
              ? "object" + target.options().extension()
              : file.getFileName().toString();
      copy = run.folder().resolve(name);
      Bucket.Entry entry = Objects.requireNonNull(seen.get(file));
      if (run.standIns().areUsed() && target.options().format() == OutputFormat.PARQUET) {
        run.standIns().ofParquet(bucket, entry, true, copy);
      } else {
        run.standIns()
            .admit(
                target.origin(), entry.size(), "new rows are fitted to the files that are there");
        bucket.download(entry, copy);
      }
      copies.put(file, copy);
    }
    return copy;
  }

  @Override
  public final OptionalLong stage(OutputRows rows) throws IOException {
    return files.stage(rows, run.staging().folder(bucket, hiddenPrefix, keepsBytes()), contents());
  }

  /** Whether the engine's files are published as they are. */
  private boolean keepsBytes() {
    WriteOptions options = target.options();
    return options.format() == OutputFormat.PARQUET
        || (options.isFolder()
            && options.format().isText()
            && !options.spreadsheet().bom()
            && options.text().encoding().equals(StandardCharsets.UTF_8));
  }

  @Override
  public final Increments increments() {
    return files.increments();
  }

  @Override
  public final Optional<Checkpoint.Stored> checkpoint() throws IOException {
    return checkpoint.stored(
        file -> checkpointFiles.fetch(file, false), file -> checkpointFiles.fetch(file, true));
  }

  /** The failure where another writer has come first, and the mode does not skip for that. */
  final TeckelException overtaken() {
    boolean mustBeNew = target.output().mode() == WriteMode.ERROR;
    return TeckelException.failed(
        target
            .problem(
                mustBeNew ? ErrorCode.OUTPUT_EXISTS : ErrorCode.PATH,
                "would be written to `" + place + "`, which has changed since this run began")
            .withHelp("run again, so that the change is not lost"));
  }

  @Override
  public final void abort() {
    uploads.values().forEach(Bucket.Upload::abort);
    if (!commitSent) {
      checkpointFiles.withdraw();
    }
  }
}
