package dev.teckel.internal.agreement;

import dev.teckel.api.Job;
import dev.teckel.api.Teckel;
import dev.teckel.internal.agreement.generate.Pipeline;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs pipelines on one backend, in this JVM, each time in a new folder beneath {@code work}. */
record Engine(String name, Path work) {
  static final Instant NOW = Instant.parse("2025-06-07T08:09:10Z");

  /** DuckDB, reading each query as its own SQL. */
  static final String NATIVE = "native";

  private static final List<String> IN_PYTHON = List.of("datafusion", "polars");
  private static final long TIMEOUT_SECONDS = 300;

  Answer answer(Pipeline pipeline) {
    return answers(List.of(pipeline)).get(0);
  }

  /** Runs pipelines of the same tables as one document, and its halves if that fails. */
  List<Answer> answers(List<Pipeline> pipelines) {
    try {
      return run(pipelines);
    } catch (TeckelException failure) {
      if (pipelines.size() == 1) {
        return List.of(
            new Answer(
                failure.kind() == TeckelException.Kind.INVALID && !isUnsupported(failure)
                    ? Answer.INVALID
                    : code(failure),
                failure.getMessage()));
      }
      int half = pipelines.size() / 2;
      return Stream.of(pipelines.subList(0, half), pipelines.subList(half, pipelines.size()))
          .flatMap(part -> answers(part).stream())
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String code(TeckelException failure) {
    return failure.diagnostics().get(0).code().orElseThrow().code();
  }

  private static boolean isUnsupported(TeckelException failure) {
    return new Answer(code(failure), "").isUnsupported();
  }

  private List<Answer> run(List<Pipeline> pipelines) throws IOException {
    Path folder = Files.createTempDirectory(work, name);
    String document = Pipeline.document(pipelines);
    Job job =
        Teckel.job()
            .document(
                "pipeline.yaml",
                name.equals(NATIVE)
                    ? document.replace("sql: {", "sql: {dialect: native, ")
                    : document)
            .baseDirectory(folder)
            .backend(name.equals(NATIVE) ? "duckdb" : name)
            .backendOptions(IN_PYTHON.contains(name) ? Map.of("warm", "true") : Map.of())
            .now(NOW)
            .build();
    CompletableFuture<Boolean> finished = new CompletableFuture<>();
    try {
      for (Map.Entry<String, String> file : Pipeline.files(pipelines).entrySet()) {
        Files.writeString(folder.resolve(file.getKey()), file.getValue());
      }
      var unused =
          finished
              .orTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
              .exceptionally(
                  late -> {
                    job.cancel();
                    return false;
                  });
      job.run();
      List<Answer> answers = new ArrayList<>();
      for (int i = 0; i < pipelines.size(); i++) {
        answers.add(Answer.ofOutput(Files.readString(folder.resolve(Pipeline.output(i)))));
      }
      return answers;
    } finally {
      finished.complete(true);
      try (Stream<Path> files = Files.walk(folder)) {
        files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      }
    }
  }
}
