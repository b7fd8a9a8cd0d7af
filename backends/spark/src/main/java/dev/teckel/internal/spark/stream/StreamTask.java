package dev.teckel.internal.spark.stream;

import dev.teckel.internal.files.write.OutputProblems;
import dev.teckel.internal.files.write.WriteFailure;
import dev.teckel.internal.spark.session.RunSession;
import dev.teckel.internal.spark.session.SparkErrors;
import dev.teckel.model.StreamingOutput;
import dev.teckel.model.Trigger;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.StreamingQueryProgress;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One streaming output, from the start of its query until the server has stopped it. */
final class StreamTask implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(StreamTask.class);
  private static final long POLL_MILLIS = 500;
  private static final int STOP_ATTEMPTS = 5;

  /** What the client can see of an output. */
  record Local(Optional<SinkFolder> folder, Optional<Path> checkpoint) {}

  private final DataStreamWriter<Row> writer;
  private final StreamingOutput output;
  private final Local local;

  /**
   * Spark reads a connector that cannot say how much there is in one batch, with no trigger after
   * it.
   */
  private final boolean mayBeOneBatch;

  private final RunSession session;
  private final Consumer<Diagnostic> report;
  private final Function<Exception, TeckelException> explain;

  StreamTask(
      DataStreamWriter<Row> writer,
      StreamingOutput output,
      Local local,
      boolean mayBeOneBatch,
      RunSession session,
      Consumer<Diagnostic> report,
      Function<Exception, TeckelException> explain) {
    this.writer = writer;
    this.output = output;
    this.local = local;
    this.mayBeOneBatch = mayBeOneBatch;
    this.session = session;
    this.report = report;
    this.explain = explain;
  }

  @Override
  public void run() {
    try (CheckpointLock lock =
        local.checkpoint().isPresent()
            ? CheckpointLock.take(local.checkpoint().get(), output.origin())
            : null) {
      stream();
    } catch (IOException failure) {
      throw unusable(output, failure);
    }
  }

  private void stream() throws IOException {
    List<Path> suspects =
        local.folder().isPresent() ? local.folder().get().uncommitted() : List.of();
    StreamingQuery query = start();
    try {
      int hidden = suspects.isEmpty() ? 0 : local.folder().orElseThrow().hide(suspects);
      if (hidden > 0) {
        report.accept(
            Diagnostic.note(
                    "output `"
                        + output.origin().asset()
                        + "` hid the files that an earlier run had not committed: "
                        + hidden)
                .at(output.origin()));
      }
      await(query);
    } finally {
      stop(query);
    }
  }

  /**
   * Spark first stops any query with the same checkpoint, such as that of a client that was killed.
   */
  private StreamingQuery start() {
    try {
      return session.call(
          spark -> {
            try {
              return writer.start();
            } catch (java.util.concurrent.TimeoutException stuck) {
              throw new IllegalStateException(
                  "the last query with this checkpoint does not stop", stuck);
            }
          });
    } catch (Exception failure) {
      throw explain.apply(failure);
    }
  }

  private void await(StreamingQuery query) {
    boolean finished;
    try {
      boolean ended = false;
      while (!ended) {
        ended = query.awaitTermination(POLL_MILLIS);
        session.checkCancelled();
      }
      finished =
          output.trigger().orElseThrow().kind() == Trigger.Kind.ONCE
              && (mayBeOneBatch || ranDry(query));
    } catch (StreamingQueryException failure) {
      // Its own message holds only the ids of the query, and then that of its cause.
      throw explain.apply(failure.getCause() instanceof Exception cause ? cause : failure);
    } catch (Exception failure) {
      throw explain.apply(failure);
    }
    if (!finished) {
      throw TeckelException.failed(
          Diagnostic.error(
                  ErrorCode.BACKEND,
                  "the stream of output `"
                      + output.origin().asset()
                      + "` was stopped on the Spark server")
              .withHelp("another run may have taken over its checkpoint")
              .at(output.origin()));
    }
  }

  /**
   * A query that is stopped ends just as one that has taken all there is, but only the last trigger
   * of the latter found nothing to write.
   */
  private static boolean ranDry(StreamingQuery query) {
    StreamingQueryProgress last = query.lastProgress();
    return last != null && !last.durationMs().containsKey("addBatch");
  }

  /** Waits for the server. While a run is cancelled, its interrupts can hit this call too. */
  private void stop(StreamingQuery query) {
    for (int attempt = 0; attempt < STOP_ATTEMPTS && !session.isLost(); attempt++) {
      try {
        query.stop();
        return;
      } catch (Exception failure) {
        if (!SparkErrors.has(failure, "OPERATION_CANCELED")) {
          LOG.debug("the Spark server did not stop a query: {}", failure.getClass().getName());
          return;
        }
      }
    }
  }

  static TeckelException unusable(StreamingOutput output, IOException failure) {
    return TeckelException.failed(
        OutputProblems.error(
            output.origin(),
            ErrorCode.PATH,
            "cannot use its folder or checkpoint: " + WriteFailure.reason(failure)),
        failure);
  }
}
