package dev.teckel.internal.runtime.report;

import dev.teckel.internal.runtime.http.HttpCall;
import dev.teckel.internal.runtime.http.HttpCaller;
import dev.teckel.internal.runtime.http.HttpFailure;
import dev.teckel.internal.runtime.json.JsonWriter;
import dev.teckel.internal.runtime.run.Cancellation;
import dev.teckel.internal.runtime.run.Failures;
import dev.teckel.internal.runtime.run.RunContext;
import dev.teckel.model.Config;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.RunResult;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Sends a pipeline's notifications (§14.3). One that cannot be sent is a warning. */
public final class Notifier {
  private static final Duration WEBHOOK_TIMEOUT = Duration.ofSeconds(10);
  private static final int WEBHOOK_RETRIES = 2;

  private final Pipeline pipeline;
  private final RunContext context;

  public Notifier(Pipeline pipeline, RunContext context) {
    this.pipeline = pipeline;
    this.context = context;
  }

  /** The errors in a pipeline's targets, which would otherwise show only when a run has failed. */
  public static List<Diagnostic> inspect(Config config) {
    return Stream.concat(config.onSuccess().stream(), config.onFailure().stream())
        .filter(
            target ->
                target.channel() == Config.Channel.WEBHOOK
                    && HttpCall.parse(target.target()).isEmpty())
        .map(
            target ->
                Diagnostic.error(
                        ErrorCode.FIELD,
                        "the `url` of a webhook is not a valid HTTP or HTTPS address")
                    .at(target.span()))
        .toList();
  }

  public void send(RunResult result) {
    boolean succeeded = result.status() == RunResult.Status.SUCCEEDED;
    for (Config.Notification target :
        succeeded ? pipeline.config().onSuccess() : pipeline.config().onFailure()) {
      try {
        send(target, result);
      } catch (IOException e) {
        warn(target, Failures.reason(e));
      } catch (HttpFailure e) {
        warn(target, "the call " + e.reason());
      } catch (TeckelException e) {
        warn(target, e.diagnostics().get(0).message());
      }
    }
  }

  private void send(Config.Notification target, RunResult result) throws IOException, HttpFailure {
    String text = sentence(result);
    switch (target.channel()) {
      case LOG -> context.report(Diagnostic.note(text));
      case FILE ->
          append(
              context
                  .workspace()
                  .resolve(target.target(), new Origin("notifications", target.span())),
              line(result, text));
      case WEBHOOK -> post(URI.create(target.target()), line(result, text));
    }
  }

  private String line(RunResult result, String text) {
    return JsonWriter.line(RunJson.notification(result, pipeline, text), context::mask);
  }

  private String sentence(RunResult result) {
    String subject =
        pipeline.metadata().name().map(name -> "pipeline `" + name + "`").orElse("the pipeline");
    if (result.errors().isEmpty()) {
      return subject + " succeeded";
    }
    return subject + " failed: " + result.errors().get(0).message();
  }

  /** One write in append mode, so that the lines of concurrent runs do not mix. */
  private static void append(Path file, String line) throws IOException {
    if (file.getParent() != null && !Files.isDirectory(file.getParent())) {
      Files.createDirectories(file.getParent());
    }
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
      ByteBuffer bytes = StandardCharsets.UTF_8.encode(line + "\n");
      while (bytes.hasRemaining()) {
        channel.write(bytes);
      }
    }
  }

  /** A failed run is stopped already, so only a further cancellation stops its webhook. */
  private void post(URI uri, String body) throws HttpFailure {
    Cancellation own = new Cancellation();
    try (Cancellation.Registration stopping = context.cancellation().onNextStop(own::request)) {
      new HttpCaller(own)
          .deliver(
              new HttpCall(
                  "POST", uri, Map.of(), Optional.of(body), WEBHOOK_TIMEOUT, WEBHOOK_RETRIES));
    }
  }

  private void warn(Config.Notification target, String reason) {
    String channel = target.channel().name().toLowerCase(Locale.ROOT);
    context.report(
        Diagnostic.warning("a " + channel + " notification was not sent: " + reason)
            .at(target.span()));
  }
}
