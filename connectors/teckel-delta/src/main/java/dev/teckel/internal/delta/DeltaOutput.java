package dev.teckel.internal.delta;

import dev.teckel.internal.connector.TableOutput;
import dev.teckel.internal.exchange.RowReader;
import dev.teckel.internal.io.publish.Disk;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.OutputRows;
import io.delta.kernel.TransactionCommitResult;
import io.delta.kernel.exceptions.TableAlreadyExistsException;
import io.delta.kernel.hook.PostCommitHook;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.statistics.DataFileStatistics;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One commit to a table. Where another writer commits first, the mode and the table's layout are
 * checked again, and the same files are offered for the next version.
 */
final class DeltaOutput implements TableOutput {
  /** Each failed try means that another writer got through. */
  private static final int MOST_TRIES = 200;

  private final ConnectorContext run;
  private final DeltaTable table;
  private final WriteRequest request;
  private final BooleanSupplier isRead;

  /** The table before any input was opened. */
  private final Optional<SnapshotImpl> start;

  private final List<StagedFile> files = new ArrayList<>();
  private @Nullable TableLayout layout;
  private volatile boolean skipped;
  private boolean stored;

  /** {@code isRead} tells whether an input of the run has opened the same table. */
  DeltaOutput(
      ConnectorContext run, DeltaTable table, WriteRequest request, BooleanSupplier isRead) {
    this.run = run;
    this.table = table;
    this.request = request;
    this.isRead = isRead;
    start = table.guarded(this::admit);
  }

  /** Loads the table, and applies the mode to it. */
  private Optional<SnapshotImpl> admit() throws IOException {
    Optional<SnapshotImpl> version = table.latest();
    Optional<String> stranger =
        version.isPresent() ? Optional.empty() : StagedFile.stranger(table.store());
    if (version.isEmpty() && stranger.isEmpty()) {
      return version;
    }
    if (request.mode() == WriteMode.IGNORE) {
      skipped = true;
    } else if (stranger.isPresent()) {
      throw table.failure(
          ErrorCode.PATH,
          "the folder is no table yet, and holds `" + stranger.get() + "`",
          "move it away, or write to a folder of its own");
    } else if (request.mode() == WriteMode.ERROR) {
      throw table.failure(
          ErrorCode.OUTPUT_EXISTS,
          "it already exists",
          "set `mode` to `overwrite`, `append` or `ignore`, or remove it");
    } else {
      Features.requireWritable(version.orElseThrow(), request.mode() == WriteMode.OVERWRITE);
    }
    return version;
  }

  @Override
  public boolean isSkipped() {
    return skipped;
  }

  @Override
  public OptionalLong stage(OutputRows rows, Path folder) {
    StructType given = rows.schema();
    TableLayout target =
        table.guarded(
            () ->
                start.isPresent() && !request.newSchema()
                    ? TableLayout.of(start.get())
                    : TableLayout.of(given, request, table.origin()));
    layout = target;
    Constraints constraints = table.guarded(() -> new Constraints(target));
    Path data = folder.resolve("data");
    rows.select(table.guarded(() -> target.arrange(given, request, table)))
        .write(
            "parquet",
            data,
            Map.of(
                "compression",
                constraints.needsRows() ? "snappy" : request.compression(),
                "partitionBy",
                target.keys().stream()
                    .map(key -> "`" + key + "`")
                    .collect(Collectors.joining(","))));
    return OptionalLong.of(table.guarded(() -> collect(data, target, constraints)));
  }

  private long collect(Path data, TableLayout target, Constraints constraints) throws IOException {
    long count = 0;
    for (Path part : Disk.files(data).keySet()) {
      DataFileStatistics statistics = FileStatistics.of(RowReader.footer(part), target.schema());
      if (statistics.getNumRecords() > 0) {
        StagedFile file = StagedFile.of(data, part, files.size(), target, statistics);
        constraints.check(part, file.partition(), run::checkCancelled);
        files.add(file);
        count += statistics.getNumRecords();
      }
    }
    return count;
  }

  @Override
  public void prepare() {
    table.guarded(
        () -> {
          // What is known to fail should do so before any output of the run is committed.
          Optional<SnapshotImpl> now = current();
          if (!skipped && now.isPresent()) {
            newCommit().change(now.get());
          }
          Map<String, Path> named = new LinkedHashMap<>();
          files.forEach(file -> named.put(file.name(), file.path()));
          if (!skipped) {
            stored = true;
            table.store().add(named);
          }
          return named;
        });
  }

  /** The table as it is now, if the staged files still suit it. */
  private Optional<SnapshotImpl> current() throws IOException {
    Optional<SnapshotImpl> now = admit();
    if (skipped || now.map(SnapshotImpl::getVersion).equals(start.map(SnapshotImpl::getVersion))) {
      return now;
    }
    if (request.mode() == WriteMode.OVERWRITE && isRead.getAsBoolean()) {
      throw table.failure(
          ErrorCode.PATH,
          "it has changed since this run read it",
          "run again, so that the change is not lost");
    }
    if (!request.newSchema() && now.isPresent() && !TableLayout.of(now.get()).equals(layout)) {
      throw table.failure(
          ErrorCode.INCOMPATIBLE_SCHEMAS,
          "another writer has changed its columns or partitions during this run",
          "run again");
    }
    return now;
  }

  @Override
  public void commit(Runnable changed) {
    try {
      for (int tries = 0; tries < MOST_TRIES; tries++) {
        if (table.guarded(this::tryCommit)) {
          return;
        }
      }
      throw table.failure(
          ErrorCode.PATH,
          "other writers committed first, " + MOST_TRIES + " times over",
          "run again when they are fewer");
    } finally {
      if (table.files().mayHaveWritten()) {
        changed.run();
      }
    }
  }

  private Commit newCommit() {
    return new Commit(table, request, Objects.requireNonNull(layout), files);
  }

  private boolean tryCommit() throws IOException {
    Optional<SnapshotImpl> now = current();
    if (skipped) {
      return true;
    }
    TransactionCommitResult result;
    try {
      result = newCommit().onto(now);
    } catch (RuntimeException failure) {
      if (table.files().mayHaveWritten()) {
        Diagnostic problem = table.worded(failure).diagnostics().get(0);
        throw TeckelException.failed(
            problem.withHelp(
                "the commit may have been made; see the table's history before you run again"),
            failure);
      }
      if (DeltaTable.causes(failure)
          .anyMatch(
              cause ->
                  cause instanceof FileAlreadyExistsException
                      || cause instanceof TableAlreadyExistsException)) {
        return false;
      }
      throw failure;
    }
    checkpoint(result);
    return true;
  }

  /** A checkpoint only spares readers time, so the run does not fail for want of one. */
  private void checkpoint(TransactionCommitResult result) {
    for (PostCommitHook hook : result.getPostCommitHooks()) {
      try {
        if (hook.getType() == PostCommitHook.PostCommitHookType.CHECKPOINT) {
          hook.threadSafeInvoke(table.engine());
        }
      } catch (IOException | RuntimeException failure) {
        run.report(
            Diagnostic.warning(
                    "output `"
                        + table.origin().asset()
                        + "` is committed, but the checkpoint of its Delta table was not written")
                .at(table.origin())
                .withNote(table.message(failure)));
      }
    }
  }

  @Override
  public void close() {
    if (stored && !table.files().mayHaveWritten()) {
      try {
        table.store().remove(files.stream().map(StagedFile::name).toList());
      } catch (IOException | TeckelException failure) {
        run.report(
            Diagnostic.warning(
                    "output `"
                        + table.origin().asset()
                        + "` leaves files in `"
                        + table.store().display("")
                        + "` that are no part of the table")
                .at(table.origin())
                .withHelp("a `VACUUM` removes them"));
      }
    }
  }
}
