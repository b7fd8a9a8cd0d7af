package dev.teckel.internal.server.session;

import dev.teckel.internal.connector.Pipes;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.protocol.json.ModelJson;
import dev.teckel.internal.protocol.v1.CreateSessionRequest;
import dev.teckel.internal.runtime.run.Cancellation;
import dev.teckel.internal.runtime.run.RunContext;
import dev.teckel.internal.runtime.run.RunEvents;
import dev.teckel.internal.runtime.run.RunLog;
import dev.teckel.internal.runtime.run.Scratch;
import dev.teckel.internal.server.policy.Engines;
import dev.teckel.internal.server.policy.Policy;
import dev.teckel.internal.worker.WorkerSettings;
import dev.teckel.model.Config;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** What a client asks of a session, held within what the worker gives. */
final class Terms {
  private final CreateSessionRequest request;
  private final WorkerSettings settings;

  Terms(CreateSessionRequest request, WorkerSettings settings) {
    this.request = request;
    this.settings = settings;
  }

  Duration lease() {
    return Duration.ofSeconds(
        atMost(request.getLeaseSeconds(), settings.bounds().sessionTimeout().toSeconds()));
  }

  RunContext context(Engines.Choice engine, Engines engines, RunEvents events) {
    Instant now = now();
    int cores = settings.engine().threads().orElse(Runtime.getRuntime().availableProcessors());
    return new RunContext(
        now,
        engine.options(),
        settings.environment(),
        workspace(engine.name()),
        OptionalLong.of(atMost(request.getMemoryBytes(), engines.memoryShare())),
        request.getThreads() == 0
            ? settings.engine().threads()
            : OptionalInt.of((int) atMost(request.getThreads(), cores)),
        ModelJson.PLAIN.read(
            "cache_json",
            request.getCacheJson().isEmpty() ? "{}" : request.getCacheJson(),
            Config.Cache.class),
        request.getDryRun(),
        Scratch.in(settings.environment()),
        new Cancellation(),
        new RunLog(events, now),
        engines.providers()::loader,
        new RunConnectors.Slot(Pipes.NONE));
  }

  /** Zero asks for nothing, and an unsigned figure beyond Java's is negative. */
  private static long atMost(long asked, long most) {
    return asked <= 0 ? most : Math.min(asked, most);
  }

  private Instant now() {
    try {
      return (request.getNow().isEmpty() ? Instant.now() : Instant.parse(request.getNow()))
          .truncatedTo(ChronoUnit.MICROS);
    } catch (DateTimeException e) {
      throw wrong("`now` is no instant such as 2025-03-01T06:00:00Z");
    }
  }

  private Workspace workspace(String engine) {
    Workspace own = settings.workspace();
    Path base =
        request.getBaseDirectory().isEmpty() ? own.base() : absolute(request.getBaseDirectory());
    // Spark's backend makes a hidden folder in the base directory.
    boolean usable = Policy.isLocal(engine) || own.allows(base);
    return new Workspace(
        usable ? base : own.base(), roots(own), own.allowsUris() && request.getRootsCount() == 0);
  }

  /** The folders that lie within both the client's roots and the worker's. */
  private List<Path> roots(Workspace own) {
    if (request.getRootsCount() == 0) {
      return own.roots();
    }
    List<Path> common = new ArrayList<>();
    for (String given : request.getRootsList()) {
      Path asked = Workspace.followLinks(absolute(given));
      for (Path root : own.roots().stream().map(Workspace::followLinks).toList()) {
        if (asked.startsWith(root) || root.startsWith(asked)) {
          common.add(asked.startsWith(root) ? asked : root);
        }
      }
    }
    if (common.isEmpty()) {
      throw TeckelException.failed(
          Diagnostic.error(ErrorCode.PATH, "no `--root` of this run lies within the worker's")
              .withNote("the worker's are: " + own.roots()));
    }
    return common;
  }

  private static Path absolute(String path) {
    if (!path.startsWith("/") || path.indexOf(0) >= 0) {
      throw wrong("`" + path + "` is no absolute path");
    }
    return Path.of(path).normalize();
  }

  private static TeckelException wrong(String message) {
    return TeckelException.invalid(Diagnostic.error(ErrorCode.FIELD, message));
  }
}
