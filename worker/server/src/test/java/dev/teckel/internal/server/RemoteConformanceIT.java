package dev.teckel.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.remote.RemoteProvider;
import dev.teckel.testkit.ConformanceSuite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every conformance case, with {@code --backend remote}, on a worker that allows code, for native
 * SQL.
 */
@Tag("engines")
class RemoteConformanceIT {
  private static WorkerProcess worker;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    worker =
        new WorkerProcess(
            Files.createDirectory(folder.resolve("worker")),
            Map.of(),
            "--allow",
            "code",
            "--root",
            System.getProperty("java.io.tmpdir"));
  }

  @AfterAll
  static void stop() {
    try (WorkerProcess stopping = worker) {
      assertThat(stopping.rest().metric("teckel_sessions_open")).isZero();
    }
  }

  @TestFactory
  Stream<DynamicTest> cases() {
    return ConformanceSuite.on(new RemoteProvider())
        .withOptions(List.of("--backend-option", "url=" + worker.url()))
        .only(Pattern.compile(System.getProperty("cases", "")).asPredicate())
        .tests();
  }
}
