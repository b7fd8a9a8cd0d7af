package dev.teckel.internal.runtime.run;

import dev.teckel.backend.BackendContext;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.model.Config;
import dev.teckel.model.diagnostic.Diagnostic;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** The surroundings of one run, as the executor and the backend see them. */
public record RunContext(
    Instant now,
    Map<String, String> options,
    Map<String, String> environment,
    Workspace workspace,
    OptionalLong memory,
    OptionalInt threads,
    Config.Cache cache,
    boolean isDryRun,
    Scratch scratchFolder,
    Cancellation cancellation,
    RunLog log,
    Supplier<ClassLoader> plugins,
    RunConnectors.Slot connectors)
    implements BackendContext {

  /** The run behind a backend's context. One that a program has made itself has none. */
  public static Optional<RunContext> behind(BackendContext context) {
    return context instanceof RunContext run ? Optional.of(run) : Optional.empty();
  }

  @Override
  public Path baseDirectory() {
    return workspace.base();
  }

  @Override
  public List<Path> roots() {
    return workspace.roots();
  }

  @Override
  public boolean allowsUris() {
    return workspace.allowsUris();
  }

  @Override
  public Path scratch() {
    return scratchFolder.path();
  }

  @Override
  public boolean isCancelled() {
    return cancellation.isStopped();
  }

  @Override
  public void report(Diagnostic diagnostic) {
    log.report(diagnostic);
  }

  @Override
  public String mask(String text) {
    return log.mask().text(text);
  }

  /** Threads for assets, checks and outputs. These mostly wait for the engine, hence the floor. */
  public Workers workers() {
    return new Workers(
        threads.orElse(Math.max(4, Runtime.getRuntime().availableProcessors())), cancellation);
  }

  /** A record would print the environment and the options, which may hold secrets. */
  @Override
  public String toString() {
    return "run at " + now;
  }
}
