package dev.teckel.internal.delta.write;

import dev.teckel.backend.Increments;
import dev.teckel.internal.delta.table.DataFileNames;
import dev.teckel.internal.delta.table.DeltaTable;
import dev.teckel.internal.delta.table.Features;
import dev.teckel.internal.exchange.table.WordedTable;
import dev.teckel.internal.exchange.table.WriteRequest;
import dev.teckel.internal.files.publish.SinkErrors;
import dev.teckel.internal.files.write.OutputProblems;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Checkpoint;
import dev.teckel.spi.CommitRequest;
import dev.teckel.spi.CommitUnknownException;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.Sink;
import io.delta.kernel.TransactionCommitResult;
import io.delta.kernel.data.Row;
import io.delta.kernel.exceptions.TableAlreadyExistsException;
import io.delta.kernel.hook.PostCommitHook;
import io.delta.kernel.internal.SnapshotImpl;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One commit to a table. Where another writer commits first, the mode and the table's layout are
 * checked again, and the same files are offered for the next version.
 */
public final class DeltaSink implements Sink {
  /** Each failed try means that another writer got through. */
  private static final int MOST_TRIES = 200;

  private final ConnectorContext run;
  private final DeltaTable table;
  private final WriteRequest request;
  private final OutputSource output;
  private final DeltaState state;
  private final CheckpointFiles checkpoints;

  /** The table before any input was opened. */
  private Optional<SnapshotImpl> start = Optional.empty();

  private @Nullable DeltaDelivery staged;
  private volatile boolean skipped;
  private boolean stored;

  public DeltaSink(
      ConnectorContext run, DeltaTable table, OutputSource output, WriteRequest request) {
    this.run = run;
    this.table = table;
    this.output = output;
    this.request = request;
    state = new DeltaState(run, table.store());
    checkpoints =
        new CheckpointFiles(run, table, () -> SinkErrors.changedSinceRead(output, place()));
  }

  @Override
  public Status describe() {
    return table.guarded(
        () -> {
          table.store().expectWrites(output);
          start = table.latest();
          return new Status(
              check(start),
              version(start),
              Optional.of(state.read(commit -> state.position(commit, DeltaTable.number(start)))));
        });
  }

  @Override
  public Increments increments() {
    return Increments.PIECES;
  }

  @Override
  public Optional<Checkpoint.Stored> checkpoint() {
    return start.flatMap(version -> table.guarded(() -> checkpoints.of(version)));
  }

  /** A table that is made again has another id. */
  private static String version(Optional<SnapshotImpl> snapshot) {
    return snapshot.map(each -> each.getMetadata().getId() + " " + each.getVersion()).orElse("");
  }

  private String place() {
    return "`" + table.store().display("") + "`";
  }

  /** Refuses what this output cannot be written to, and says whether anything is there. */
  private boolean check(Optional<SnapshotImpl> version) throws IOException {
    Optional<String> stranger =
        version.isPresent() ? Optional.empty() : DataFileNames.stranger(table.store());
    if (stranger.isPresent() && request.mode() != WriteMode.IGNORE) {
      throw table.failure(
          ErrorCode.PATH,
          "the folder is no table yet, and holds `" + stranger.get() + "`",
          "move it away, or write to a folder of its own");
    }
    if (version.isPresent()
        && (request.mode() == WriteMode.APPEND || request.mode() == WriteMode.OVERWRITE)) {
      Features.requireWritable(version.get());
      if (request.removes()) {
        Features.requireRemovable(
            version.get(),
            request.change().upserts() ? "use a plain `append`" : "use `mode: append`");
      }
    }
    return version.isPresent() || stranger.isPresent();
  }

  @Override
  public OptionalLong stage(OutputRows rows) throws IOException {
    staged = DeltaDelivery.stage(run, table, request, start, rows);
    return OptionalLong.of(staged.rows());
  }

  private DeltaDelivery delivery() {
    return Objects.requireNonNull(staged);
  }

  @Override
  public void prepare(CommitRequest commit) {
    table.guarded(
        () -> {
          // What is known to fail should do so before any output of the run is committed.
          Optional<SnapshotImpl> now = current(commit);
          if (!skipped && now.isPresent()) {
            if (!commit.removedPieces().isEmpty()) {
              Features.requireRemovable(now.get(), "write to another table");
            }
            newCommit(commit, "").change(now.get());
          }
          Map<String, Path> named = new LinkedHashMap<>();
          delivery().files().forEach(file -> named.put(file.name(), file.path()));
          if (!skipped) {
            stored = true;
            table.store().add(named, true);
            checkpointAction(commit, now);
          }
          return named;
        });
  }

  /** The table as it is now, if the staged files still suit it. */
  private Optional<SnapshotImpl> current(CommitRequest commit) throws IOException {
    Optional<SnapshotImpl> now = table.latest();
    skipped = !SinkErrors.admits(output, place(), check(now));
    if (!skipped && commit.conflictsWith(version(now))) {
      throw SinkErrors.changedSinceRead(output, place());
    }
    if (skipped || version(now).equals(version(start))) {
      return now;
    }
    if (!request.newSchema()
        && now.isPresent()
        && !List.of(delivery().base(), delivery().layout()).contains(TableLayout.of(now.get()))) {
      throw table.failure(
          ErrorCode.INCOMPATIBLE_SCHEMAS,
          "another writer has changed its columns or partitions during this run",
          "run again");
    }
    List<LoggedFile> files =
        delivery().removal().isPresent() && now.isPresent()
            ? LoggedFile.in(table, now.get())
            : List.of();
    if (!delivery()
        .removal()
        .map(removal -> removal.holdsFor(files, delivery().layout()))
        .orElse(true)) {
      throw SinkErrors.changedSinceRead(output, place());
    }
    return now;
  }

  @Override
  public Result commit(CommitRequest commit) throws CommitUnknownException {
    try {
      for (int tries = 0; tries < MOST_TRIES; tries++) {
        if (table.guarded(() -> tryCommit(commit))) {
          return skipped ? Result.SKIPPED : Result.COMMITTED;
        }
      }
    } catch (TeckelException failure) {
      if (table.files().mayHaveWritten()) {
        throw WordedTable.inDoubt(failure);
      }
      throw failure;
    }
    throw table.failure(
        ErrorCode.PATH,
        "other writers committed first, " + MOST_TRIES + " times over",
        "run again when they are fewer");
  }

  /** Writes the checkpoint's files if need be, and gives what the log is to say of them. */
  private Optional<Row> checkpointAction(CommitRequest commit, Optional<SnapshotImpl> now)
      throws IOException {
    return commit.checkpoint().isPresent()
        ? Optional.of(checkpoints.offer(now, commit.checkpoint().get(), delivery().layout()))
        : now.filter(unused -> request.replacesAll()).flatMap(checkpoints::end);
  }

  private DeltaCommit newCommit(CommitRequest commit, String id) {
    return new DeltaCommit(
        table, request, delivery(), commit.removedPieces(), ("Teckel " + id).strip());
  }

  private boolean tryCommit(CommitRequest commit) throws IOException {
    Optional<SnapshotImpl> now = current(commit);
    if (skipped) {
      return true;
    }
    long next = DeltaTable.number(now) + 1;
    Optional<Row> checkpoint = checkpointAction(commit, now);
    String id = DeltaState.newCommit(next);
    state.offer(id, commit.state());
    TransactionCommitResult result;
    try {
      result = newCommit(commit, commit.state().isEmpty() ? "" : id).onto(now, checkpoint);
    } catch (RuntimeException failure) {
      if (table.files().mayHaveWritten()) {
        throw failure;
      }
      state.withdraw(id, commit.state());
      if (DeltaTable.causes(failure)
          .anyMatch(
              cause ->
                  cause instanceof FileAlreadyExistsException
                      || cause instanceof TableAlreadyExistsException)) {
        return false;
      }
      throw failure;
    }
    state.tidy(commit.state(), other -> state.position(other, next));
    if (checkpoint.isPresent()) {
      checkpoints.folder().tidy(next);
    }
    shortenLog(result);
    return true;
  }

  @Override
  public void removeState(Set<String> names) throws IOException {
    state.remove(names);
  }

  /** A checkpoint of the log only spares readers time, so the run does not fail for want of one. */
  private void shortenLog(TransactionCommitResult result) {
    for (PostCommitHook hook : result.getPostCommitHooks()) {
      try {
        if (hook.getType() == PostCommitHook.PostCommitHookType.CHECKPOINT) {
          hook.threadSafeInvoke(table.engine());
        }
      } catch (IOException | RuntimeException failure) {
        run.report(
            OutputProblems.warning(
                    table.origin(),
                    "is committed, but the checkpoint of its Delta table was not written")
                .withNote(table.message(failure)));
      }
    }
  }

  @Override
  public void abort() {
    if (stored && !table.files().mayHaveWritten()) {
      stored = false;
      try {
        checkpoints.folder().withdraw();
        table.store().remove(delivery().files().stream().map(StagedFile::name).toList());
      } catch (IOException | TeckelException failure) {
        run.report(
            OutputProblems.warning(
                    table.origin(),
                    "leaves files in `"
                        + table.store().display("")
                        + "` that are no part of the table")
                .withHelp("`teckel vacuum` removes them"));
      }
    }
  }
}
