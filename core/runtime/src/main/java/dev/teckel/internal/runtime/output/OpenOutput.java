package dev.teckel.internal.runtime.output;

import dev.teckel.backend.Increments;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.publish.Overlaps;
import dev.teckel.internal.files.publish.SinkErrors;
import dev.teckel.internal.files.write.WriteFailure;
import dev.teckel.internal.runtime.output.sink.DirectSink;
import dev.teckel.internal.runtime.output.sink.LocalSink;
import dev.teckel.internal.runtime.output.sink.SharedWorkbook;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.CommitUnknownException;
import dev.teckel.spi.Location;
import dev.teckel.spi.Sink;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** One output of a run with its sink, whose failures it words. */
final class OpenOutput {
  interface Call<T> {
    T on(Sink sink) throws IOException;
  }

  final OutputSource output;
  volatile Sink sink;
  final String display;

  /** The destination before any input was opened. */
  final Sink.Status status;

  /** What runs that are over have left there. */
  final List<Receipt> receipts;

  /** Whether its checkpoint tells a later run what it has had, so that it needs no receipt. */
  final boolean isIncremental;

  volatile Optional<Increments.Update<?>> update = Optional.empty();
  volatile boolean skipped;
  volatile boolean staged;
  volatile OptionalLong rows = OptionalLong.empty();

  OpenOutput(OutputSource output, Sink sink, Workspace workspace, boolean isIncremental) {
    this.isIncremental = isIncremental;
    this.output = output;
    this.sink = sink;
    display = Overlaps.display(output, workspace);
    Sink.Status first = call(Sink::describe);
    receipts = Receipt.left(first);
    // A run may have ended in good order between the two looks, at its receipt and at its process.
    status = receipts.isEmpty() ? first : call(Sink::describe);
    receipts.retainAll(Receipt.left(status));
  }

  /** Fails under {@code error}, and skips under {@code ignore}, if the destination is there. */
  void applyMode() {
    String table =
        Location.of(output).isDatabase()
            ? "`" + new OptionValues(output).table().orElse("") + "` at "
            : "";
    skipped = !SinkErrors.admits(output, table + "`" + display + "`", status.exists());
  }

  /** The same for the outputs that commit in one step: local files, or one database's tables. */
  String transaction() {
    if (Location.of(output).isDatabase()) {
      OptionValues options = new OptionValues(output);
      // A catalogue's tables commit one by one.
      return options.text("url").orElse(output.path()) + options.text("table").orElse("");
    }
    return SharedWorkbook.committing(sink) instanceof LocalSink ? "" : display;
  }

  /** The likelier a commit is to fail once it is prepared, the earlier it comes. */
  int safety() {
    return SharedWorkbook.committing(sink) instanceof LocalSink
        ? 2
        : Location.of(output).isDatabase() ? 1 : 0;
  }

  boolean isPipe() {
    return Location.of(output) instanceof Location.Pipe;
  }

  boolean isDirect() {
    return sink instanceof DirectSink;
  }

  /** Whether writing the same rows once more would fail, or add them twice. */
  boolean isOnce() {
    return output.mode() == WriteMode.ERROR
        || (output.mode() == WriteMode.APPEND
            && !isIncremental
            && new OptionValues(output).text("upsertKeys").isEmpty());
  }

  <T> T call(Call<T> call) {
    try {
      return call.on(sink);
    } catch (IOException failure) {
      throw failure(failure);
    }
  }

  RuntimeException failure(IOException failure) {
    if (!(failure instanceof CommitUnknownException)) {
      return WriteFailure.of(output.origin(), display, WriteFailure.reason(failure), failure);
    }
    if (failure.getCause() instanceof RuntimeException own) {
      return own;
    }
    return TeckelException.failed(
        SinkErrors.problem(
                output,
                ErrorCode.PATH,
                "may have been written to `" + display + "`: " + failure.getMessage())
            .withHelp(
                status.state().isPresent()
                    ? "run again with the same inputs, which writes only what is missing"
                    : "look whether it was before you run again"),
        failure);
  }
}
