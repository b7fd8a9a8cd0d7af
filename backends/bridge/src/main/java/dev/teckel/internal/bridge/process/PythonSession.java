package dev.teckel.internal.bridge.process;

import dev.teckel.backend.BackendContext;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run's use of a child. The child starts in the background, and any failure to start waits for
 * the first request.
 */
public final class PythonSession implements AutoCloseable {
  private static final String WARM = "warm";

  /** The children that no run is using. Each ends with this process. */
  private static final Map<Child.Kind, Deque<Child>> IDLE = new ConcurrentHashMap<>();

  private final PythonPackage engine;
  private final BackendContext context;
  private final boolean warm;
  private Child.@Nullable Kind kind;
  private @Nullable Child child;
  private @Nullable TeckelException obstacle;
  private boolean opened;
  private volatile boolean cancelled;

  public PythonSession(PythonPackage engine, BackendContext context) {
    this.engine = engine;
    this.context = context;
    this.warm = isWarm(engine, context.options());
    try {
      kind =
          new Child.Kind(
              engine,
              Interpreters.find(engine, context.options(), context.environment()),
              context.threads().orElse(Runtime.getRuntime().availableProcessors()));
      Optional<Child> kept = warm ? take(kind) : Optional.empty();
      child = kept.isPresent() ? kept.get() : Child.start(kind, context.environment());
    } catch (TeckelException absent) {
      obstacle = absent;
    } catch (IOException failure) {
      obstacle =
          TeckelException.failed(
              Diagnostic.error(ErrorCode.BACKEND, "Python could not be started")
                  .withNote(String.valueOf(failure.getMessage())),
              failure);
    }
  }

  private static boolean isWarm(PythonPackage engine, Map<String, String> options) {
    String warm = options.getOrDefault(WARM, "false");
    Optional<String> problem =
        options.keySet().stream()
            .filter(name -> !name.equals(WARM) && !name.equals(Interpreters.OPTION))
            .map(name -> "has no option `" + name + "`")
            .findFirst()
            .or(
                () ->
                    Optional.of("cannot take `" + warm + "` for `warm`")
                        .filter(unused -> !warm.matches("(?i)true|false")));
    if (problem.isPresent()) {
      throw TeckelException.invalid(
          Diagnostic.error(ErrorCode.FIELD, "the " + engine.name() + " backend " + problem.get())
              .withHelp("its options are `python=PATH` and `warm=true` or `warm=false`"));
    }
    return Boolean.parseBoolean(warm);
  }

  private static Optional<Child> take(Child.Kind kind) {
    Deque<Child> idle = IDLE.getOrDefault(kind, new ArrayDeque<>());
    return Stream.generate(idle::poll)
        .takeWhile(Objects::nonNull)
        .filter(Child::isIdle)
        .findFirst();
  }

  /** Whether the run limits the engine's memory. */
  public boolean isBounded() {
    return context.memory().isPresent();
  }

  /**
   * Calls a method of the engine.
   *
   * @throws EngineFailure if the engine raises
   */
  public @Nullable Object ask(String method, Map<String, ?> arguments) {
    try {
      return ready().ask(method, arguments);
    } catch (Child.Died died) {
      throw TeckelException.failed(
          cancelled || Thread.currentThread().isInterrupted()
              ? Diagnostic.error(ErrorCode.CANCELLED, "the run was cancelled")
              : Diagnostic.error(
                      ErrorCode.BACKEND,
                      "the process that runs " + engine.name() + " ended unexpectedly")
                  .withNote(String.valueOf(died.getMessage()))
                  .withHelp(
                      "if memory ran out, free some, or use the duckdb backend, which spills to disk"),
          died);
    }
  }

  private synchronized Child ready() {
    if (child == null) {
      throw Objects.requireNonNull(obstacle);
    }
    if (!opened) {
      checkVersion(child);
      child.ask(
          "open",
          Map.of("memory", context.memory().orElse(0), "scratch", context.scratch().toString()));
      opened = true;
    }
    return child;
  }

  private void checkVersion(Child started) {
    Path python = Objects.requireNonNull(kind).python();
    String remedy = "run `" + engine.installCommand() + "`, or `" + engine.pipCommand(python) + "`";
    try {
      String version = started.version();
      String found = "`" + python + "` has " + engine.name() + " " + version + ", and Teckel ";
      if (engine.isOutdated(version)) {
        throw TeckelException.failed(
            Diagnostic.error(ErrorCode.BACKEND, found + "needs " + engine.tested())
                .withHelp(remedy));
      }
      if (!engine.isTested(version)) {
        context.report(
            Diagnostic.warning(found + "is tested with " + engine.tested()).withHelp(remedy));
      }
    } catch (EngineFailure missing) {
      throw TeckelException.failed(
          Diagnostic.error(
                  ErrorCode.BACKEND,
                  "`" + python + "` lacks a working `" + engine.name() + "` package")
              .withNote(missing.gist())
              .withHelp(remedy));
    }
  }

  /** Kills the child, which is the one way to stop any query. */
  public void cancel() {
    cancelled = true;
    if (child != null) {
      child.kill();
    }
  }

  @Override
  public void close() {
    if (child != null && !(warm && keep(child))) {
      child.kill();
    }
  }

  private boolean keep(Child used) {
    try {
      used.version();
      if (!used.isIdle()) {
        return false;
      }
      used.ask("close", Map.of());
      return IDLE.computeIfAbsent(
              Objects.requireNonNull(kind), unused -> new ConcurrentLinkedDeque<>())
          .add(used);
    } catch (Child.Died | EngineFailure unfit) {
      return false;
    }
  }
}
