package dev.teckel.internal.server;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/**
 * One worker for all the tests of a class. It has a variable and a secret that clients must not
 * see.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SharedWorker {
  static final String EDITOR = "http://localhost:3000";

  Site site;
  WorkerProcess worker;
  Rest rest;
  Rpc rpc;

  /** The options of {@code serve}. */
  List<String> options() {
    return List.of();
  }

  Map<String, String> variables() {
    return Map.of();
  }

  @BeforeAll
  void start(@TempDir Path folder) throws IOException {
    site = Site.in(folder);
    Map<String, String> environment =
        new HashMap<>(
            Map.of(
                "WORD",
                Site.PRIVATE,
                "TECKEL_SECRET__KEY",
                "key-" + Site.PRIVATE,
                "TECKEL_CORS_ORIGINS",
                "https://other.example, " + EDITOR));
    environment.putAll(variables());
    worker = new WorkerProcess(site.root(), environment, options().toArray(String[]::new));
    rest = worker.rest();
    rpc = new Rpc(worker);
  }

  @AfterAll
  void stop() {
    rpc.close();
    worker.close();
  }
}
