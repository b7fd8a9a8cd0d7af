package dev.teckel.internal.agreement;

import dev.teckel.api.Job;
import dev.teckel.api.JobBuilder;
import dev.teckel.api.Teckel;
import dev.teckel.internal.agreement.generate.Pipeline;
import dev.teckel.internal.files.publish.Disk;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Runs pipelines on one backend, in this JVM, in folders beneath {@code work}. */
record Engine(String name, Path work) {
  static final Instant NOW = Instant.parse("2025-06-07T08:09:10Z");

  /** DuckDB, reading each query as its own SQL. */
  static final String NATIVE = "native";

  private static final List<String> IN_PYTHON = List.of("datafusion", "polars");
  private static final long CPU_SECONDS = Long.getLong("agreement.cpu", 120);
  private static final long WAIT_SECONDS = Long.getLong("agreement.wait", 300);
  private static final ScheduledExecutorService WATCH =
      Executors.newSingleThreadScheduledExecutor(
          task -> {
            Thread thread = new Thread(task);
            thread.setDaemon(true);
            return thread;
          });

  Answer answer(Pipeline pipeline) {
    return answers(List.of(pipeline), false).get(0);
  }

  /**
   * Runs pipelines of the same tables as one document, and its halves if that fails.
   *
   * @param asParquet whether the answers are written as Parquet; such ones compare only with their
   *     like
   */
  List<Answer> answers(List<Pipeline> pipelines, boolean asParquet) {
    try {
      List<Answer> answers = run(pipelines, asParquet);
      // An engine's own failure may have spoilt the pipelines after it.
      for (int i = 0; i < answers.size() && answers.size() > 1; i++) {
        if (List.of("E-X-BACKEND", "E-X-DATA").contains(answers.get(i).outcome())) {
          answers.set(i, answers(pipelines.subList(i, i + 1), asParquet).get(0));
        }
      }
      return answers;
    } catch (TeckelException failure) {
      if (pipelines.size() == 1) {
        return List.of(answer(failure));
      }
      int half = pipelines.size() / 2;
      return Stream.of(pipelines.subList(0, half), pipelines.subList(half, pipelines.size()))
          .flatMap(part -> answers(part, asParquet).stream())
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** There a document fails as a whole, and last digits are its own. */
  boolean isSpark() {
    return name.equals("spark");
  }

  private static Answer answer(TeckelException failure) {
    return new Answer(
        failure.kind() == TeckelException.Kind.INVALID && !isUnsupported(failure)
            ? Answer.INVALID
            : code(failure),
        failure.getMessage());
  }

  private static String code(TeckelException failure) {
    return failure.diagnostics().get(0).code().orElseThrow().code();
  }

  private static boolean isUnsupported(TeckelException failure) {
    return new Answer(code(failure), "").isUnsupported();
  }

  private List<Answer> run(List<Pipeline> pipelines, boolean asParquet) throws IOException {
    Path folder = inputs(Pipeline.files(pipelines));
    String document = Pipeline.document(pipelines);
    String backend = name.equals(NATIVE) ? "duckdb" : name;
    JobBuilder builder =
        Teckel.job()
            .document(
                "pipeline.yaml",
                name.equals(NATIVE)
                    ? document.replace("sql: {", "sql: {dialect: native, ")
                    : document)
            .baseDirectory(folder)
            .backend(backend)
            .backendOptions(IN_PYTHON.contains(name) ? Map.of("warm", "true") : Map.of())
            .now(NOW);
    PackedOutputs packed = new PackedOutputs(backend, asParquet);
    if (!isSpark()) {
      // Only DataFusion makes another plan for several threads.
      builder.threads(name.equals("datafusion") ? 2 : 1);
      if (asParquet || pipelines.size() > 1) {
        builder.backend(packed);
      }
    }
    try {
      runInTime(builder.build());
      List<Answer> answers = new ArrayList<>();
      for (Pipeline pipeline : pipelines) {
        answers.add(
            answer(
                pipeline.outputs(answers.size()).stream().map(folder::resolve).toList(), packed));
      }
      return answers;
    } finally {
      try (DirectoryStream<Path> outputs = Files.newDirectoryStream(folder, "{out,parts}*")) {
        for (Path output : outputs) {
          Disk.deleteTree(output);
        }
      }
    }
  }

  private static Answer answer(List<Path> outputs, PackedOutputs packed) throws IOException {
    List<String> texts = new ArrayList<>();
    for (Path output : outputs) {
      Optional<TeckelException> failure = packed.failure(output);
      if (failure.isPresent()) {
        return answer(failure.get());
      }
      texts.add(packed.lines(output));
    }
    return Answer.ofOutput(texts.toArray(String[]::new));
  }

  /** Cancels a run that computes for too long, or that waits for too long. */
  private static void runInTime(Job job) {
    long start = System.nanoTime();
    AtomicLong used = new AtomicLong(-1);
    ScheduledFuture<?> watch =
        WATCH.scheduleWithFixedDelay(
            () -> {
              long now = Search.cpuSeconds().stream().mapToLong(Long::longValue).sum();
              used.compareAndSet(-1, now);
              if (now - used.get() > CPU_SECONDS
                  || TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start) > WAIT_SECONDS) {
                job.cancel();
              }
            },
            5,
            5,
            TimeUnit.SECONDS);
    try {
      job.run();
    } finally {
      watch.cancel(false);
    }
  }

  /** A folder with the files, which serves every engine until other files are asked for. */
  private Path inputs(Map<String, String> files) throws IOException {
    Path all = work.resolve("inputs");
    byte[] content = files.toString().getBytes(StandardCharsets.UTF_8);
    Path folder = all.resolve(UUID.nameUUIDFromBytes(content).toString());
    if (!Files.exists(folder)) {
      Disk.deleteTree(all);
      for (Map.Entry<String, String> file : files.entrySet()) {
        Path path = folder.resolve(file.getKey());
        Files.createDirectories(path.getParent());
        Files.writeString(path, file.getValue());
      }
      if (files.containsKey(Pipeline.PREPARATION)) {
        Teckel.job().file(folder.resolve(Pipeline.PREPARATION)).baseDirectory(folder).build().run();
      }
    }
    return folder;
  }
}
