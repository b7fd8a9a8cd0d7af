package dev.teckel.internal.duckdb.write;

import dev.teckel.backend.BackendContext;
import dev.teckel.model.Config;
import dev.teckel.model.diagnostic.Diagnostic;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;

/** The context of a run in a folder, which keeps what is reported. */
record RunContext(
    Path baseDirectory, List<Path> roots, boolean isDryRun, Path scratch, List<String> reported)
    implements BackendContext {
  RunContext(Path folder) {
    this(folder, List.of(), false, folder, new CopyOnWriteArrayList<>());
  }

  @Override
  public Instant now() {
    return Instant.EPOCH;
  }

  @Override
  public Map<String, String> options() {
    return Map.of();
  }

  @Override
  public Map<String, String> environment() {
    return Map.of();
  }

  @Override
  public OptionalLong memory() {
    return OptionalLong.empty();
  }

  @Override
  public OptionalInt threads() {
    return OptionalInt.empty();
  }

  @Override
  public Config.Cache cache() {
    return new Config.Cache(OptionalInt.empty(), Optional.empty());
  }

  @Override
  public boolean isCancelled() {
    return false;
  }

  @Override
  public void report(Diagnostic diagnostic) {
    reported.add(diagnostic.render());
  }
}
