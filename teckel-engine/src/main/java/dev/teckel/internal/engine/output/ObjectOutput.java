package dev.teckel.internal.engine.output;

import dev.teckel.backend.Backend;
import dev.teckel.internal.connector.Bucket;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.TableOutput;
import dev.teckel.internal.io.option.OptionValues;
import dev.teckel.internal.io.path.Workspace;
import dev.teckel.internal.io.publish.Destination;
import dev.teckel.internal.io.publish.Disk;
import dev.teckel.internal.io.publish.FileChange;
import dev.teckel.internal.io.write.WriteFailure;
import dev.teckel.internal.io.write.WriteOptions;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Location;
import dev.teckel.spi.OutputRows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ThreadLocalRandom;

/**
 * An output of files in a bucket. It is staged and planned as a local one, against a {@link
 * Mirror}, and the plan is then carried out with objects.
 */
final class ObjectOutput<F> implements TableOutput {
  private final RunConnectors run;
  private final OutputSource output;
  private final Location.InBucket place;
  private final WriteOptions options;
  private final Bucket bucket;
  private final Mirror mirror;
  private final StagedOutput<F> local;
  private final Map<String, Path> added = new TreeMap<>();
  private final List<String> stale = new ArrayList<>();
  private final Map<String, Bucket.Upload> uploads = new ConcurrentSkipListMap<>();
  private volatile boolean overtaken;

  ObjectOutput(Backend<F> backend, RunConnectors run, OutputSource output, Location.InBucket place)
      throws IOException {
    this.run = run;
    this.output = output;
    this.place = place;
    options = WriteOptions.of(output);
    bucket = Bucket.of(run, output.origin(), place, new OptionValues(output));
    Path folder = run.folder();
    mirror =
        new Mirror(
            bucket,
            place,
            folder.resolve("objects" + (options.isFolder() ? "" : options.extension())));
    OutputSource likeness =
        new OutputSource(
            output.origin(),
            output.format(),
            mirror.path().toString(),
            output.mode(),
            output.options(),
            output.metadata());
    Destination destination =
        Destination.standingFor(
            place.toString(), likeness, options, new Workspace(folder, List.of()));
    local = new StagedOutput<>(backend, destination, this::fill);
  }

  private void fill(Path file) {
    try {
      mirror.fill(file);
    } catch (IOException failure) {
      throw failed(failure);
    }
  }

  private TeckelException failed(IOException failure) {
    return WriteFailure.of(
        output.origin(), place.toString(), WriteFailure.reason(failure), failure);
  }

  @Override
  public boolean isSkipped() {
    return overtaken || local.isSkipped();
  }

  @Override
  @SuppressWarnings("unchecked") // The export is of this output's own backend.
  public OptionalLong stage(OutputRows rows, Path folder) throws IOException {
    local.stage(((FrameExport<F>) rows).frame(), folder);
    // No part takes an old one's key, so the old data is whole until the new is.
    String suffix = "-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    for (FileChange step : local.plan()) {
      if (!(step instanceof FileChange.Put put)) {
        stale.add(mirror.key(step.target()));
      } else if (!options.isFolder()) {
        added.put(place.key(), put.staged());
      } else {
        put.replaces().ifPresent(old -> stale.add(mirror.key(put.target())));
        for (Path part : Disk.files(put.staged()).keySet()) {
          String key = mirror.key(put.target().resolve(put.staged().relativize(part)));
          int end = key.length() - options.extension().length();
          added.put(key.substring(0, end) + suffix + options.extension(), part);
        }
      }
    }
    return local.rows();
  }

  @Override
  public void prepare() throws IOException {
    run.forEach(
        List.copyOf(added.entrySet()),
        part -> {
          try {
            uploads.put(part.getKey(), bucket.upload(part.getKey(), part.getValue()));
          } catch (IOException failure) {
            throw failed(failure);
          }
        });
    // Parts of a folder are added under keys of their own, whatever else is added meanwhile.
    if (!(options.isFolder() && output.mode() == WriteMode.APPEND)
        && !mirror.list().equals(mirror.seen())) {
      yieldToOtherWriter();
    }
  }

  private void yieldToOtherWriter() {
    if (output.mode() == WriteMode.IGNORE) {
      overtaken = true;
      return;
    }
    throw TeckelException.failed(
        local
            .destination()
            .problem(
                output.mode() == WriteMode.ERROR ? ErrorCode.OUTPUT_EXISTS : ErrorCode.PATH,
                "would be written to `" + place + "`, which has changed since this run began")
            .withHelp("run again, so that the change is not lost"));
  }

  @Override
  public void commit(Runnable changed) throws IOException {
    if (overtaken || (uploads.isEmpty() && stale.isEmpty())) {
      return;
    }
    if (options.isFolder()) {
      completeParts(changed);
      changed.run();
      removeStale();
      return;
    }
    try {
      Bucket.Upload upload = Objects.requireNonNull(uploads.get(place.key()));
      if (output.mode() == WriteMode.OVERWRITE) {
        upload.complete();
      } else {
        upload.completeOver(mirror.seen().stream().findFirst());
      }
    } catch (Bucket.Conflict conflict) {
      yieldToOtherWriter();
      return;
    } catch (IOException unknown) {
      changed.run();
      throw unknown;
    }
    changed.run();
  }

  /** If a part cannot be shown, those that were are taken back. */
  private void completeParts(Runnable changed) throws IOException {
    try {
      for (Bucket.Upload upload : uploads.values()) {
        upload.complete();
      }
    } catch (IOException failure) {
      try {
        bucket.delete(List.copyOf(uploads.keySet()));
      } catch (IOException stuck) {
        changed.run();
        throw new IOException(failure.getMessage() + "; some of the new parts may be there", stuck);
      }
      throw failure;
    }
  }

  private void removeStale() throws IOException {
    try {
      bucket.delete(stale);
    } catch (IOException failure) {
      throw new IOException(
          "the new parts are complete, but old ones remain until a run overwrites them: "
              + failure.getMessage(),
          failure);
    }
  }

  @Override
  public void close() {
    uploads.values().forEach(Bucket.Upload::abort);
  }
}
