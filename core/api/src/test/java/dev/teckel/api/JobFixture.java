package dev.teckel.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.io.TempDir;

/** A folder, and jobs that run in it and whose events are kept. */
abstract class JobFixture {
  /** The start of a document with the input {@code t}, read from {@code t.csv}. */
  static final String INPUT =
      """
      version: "3.0"
      input:
        - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      """;

  /** The same, with an output that copies it to {@code out.csv}. */
  static final String COPY = INPUT + "output:\n  - {name: t, format: csv, path: out.csv}\n";

  @TempDir Path folder;

  final List<Diagnostic> diagnostics = new CopyOnWriteArrayList<>();
  final java.util.concurrent.BlockingQueue<String> hookLines =
      new java.util.concurrent.LinkedBlockingQueue<>();

  JobBuilder job(String yaml) {
    return Teckel.job()
        .document("p.yaml", yaml)
        .baseDirectory(folder)
        .listener(
            new RunListener() {
              @Override
              public void diagnostic(Diagnostic diagnostic) {
                diagnostics.add(diagnostic);
              }

              @Override
              public void hookOutput(String hook, String line) {
                hookLines.add(hook + ": " + line);
              }
            });
  }

  RunResult run(String yaml) {
    return job(yaml).build().run();
  }

  static TeckelException failureOf(Job job) {
    return catchThrowableOfType(TeckelException.class, job::run);
  }

  TeckelException failureOf(String yaml) {
    return failureOf(job(yaml).build());
  }

  /** The first line of each error. */
  static List<String> headlines(TeckelException failure) {
    return failure.diagnostics().stream()
        .map(error -> error.render().lines().findFirst().orElseThrow())
        .toList();
  }

  Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  /** Waits for a latch. The time limit only keeps a broken build from hanging. */
  static void await(CountDownLatch latch) {
    try {
      assertThat(latch.await(1, TimeUnit.MINUTES)).as("the latch opened").isTrue();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
