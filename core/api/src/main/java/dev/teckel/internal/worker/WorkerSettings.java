package dev.teckel.internal.worker;

import dev.teckel.internal.files.path.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Everything that {@code teckel serve} was told.
 *
 * @param runner the main class and the arguments of a process that runs jobs
 * @param environment the worker's own, without its token and its store's key
 */
public record WorkerSettings(
    String version,
    Door door,
    Workspace workspace,
    Set<Allowance> allowed,
    Engine engine,
    Bounds bounds,
    Optional<Store> store,
    List<String> runner,
    Map<String, String> environment) {
  public WorkerSettings {
    allowed = Set.copyOf(allowed);
    environment = Map.copyOf(environment);
  }

  /**
   * Where the worker listens, and whom it lets in.
   *
   * @param port 0 for any that is free
   * @param hosts further names by which clients may call it
   * @param origins the web pages that may call it
   */
  public record Door(
      String host,
      int port,
      Optional<String> token,
      Optional<Tls> tls,
      List<String> hosts,
      List<String> origins) {}

  /** Two PEM files. */
  public record Tls(Path certificate, Path key) {}

  /**
   * What runs the pipelines.
   *
   * @param options for the default backend
   * @param memory what all running jobs share
   */
  public record Engine(
      Optional<String> backend,
      Map<String, String> options,
      OptionalLong memory,
      OptionalInt threads,
      List<Path> plugins,
      Optional<Path> secrets) {}

  /**
   * How much the worker takes on.
   *
   * @param handles of one session
   * @param grace how long accepted work may go on once the worker is told to stop
   */
  public record Bounds(
      int concurrency,
      int queue,
      int history,
      long requestBytes,
      int sessions,
      int handles,
      Optional<Duration> jobTimeout,
      Duration sessionTimeout,
      Duration grace) {}

  /**
   * Where jobs are kept.
   *
   * @param folder empty for the default
   * @param key empty if the operator has given none
   */
  public record Store(Optional<Path> folder, String key) {}

  /** A record would print the token and the environment. */
  @Override
  public String toString() {
    return "worker on " + door.host() + ":" + door.port();
  }
}
