package dev.teckel.internal.tools.test;

import dev.teckel.backend.Backend;
import dev.teckel.internal.common.Words;
import dev.teckel.internal.job.JobSession;
import dev.teckel.internal.runtime.run.Mask;
import dev.teckel.internal.tools.AssetPlanner;
import dev.teckel.internal.tools.ToolContext;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Runs the tests under some paths, each in a job of its own. */
public final class TestRunner {
  private static final int MOST_DIFFERENCES = 20;

  private record Verdict(Outcome.Status status, List<String> details) {
    static Verdict of(List<String> failures) {
      return new Verdict(
          failures.isEmpty() ? Outcome.Status.PASSED : Outcome.Status.FAILED, failures);
    }
  }

  private final ToolContext tools;

  public TestRunner(ToolContext tools) {
    this.tools = tools;
  }

  /**
   * Runs the tests that pass the filter, in order.
   *
   * @param files by what messages call them
   * @param filter a part of the name, or of the file's, in any case
   * @param progress hears of each test as it ends
   */
  public List<Outcome> run(Map<String, Path> files, String filter, Consumer<Outcome> progress) {
    List<Outcome> outcomes = new ArrayList<>();
    Consumer<Outcome> ended =
        outcome -> {
          progress.accept(
              outcomes.isEmpty() ? outcome : outcome.after(outcomes.get(outcomes.size() - 1)));
          outcomes.add(outcome);
        };
    files.forEach(
        (name, path) -> {
          try {
            TestFile.read(path, name).stream()
                .filter(
                    test ->
                        (test.file() + ": " + test.name())
                            .toLowerCase(Locale.ROOT)
                            .contains(filter.toLowerCase(Locale.ROOT)))
                .forEach(test -> ended.accept(run(test)));
          } catch (Mistake mistake) {
            ended.accept(
                new Outcome(
                    name,
                    "",
                    Outcome.Status.INVALID,
                    rendered(mistake.diagnostics()),
                    Duration.ZERO));
          }
        });
    return outcomes;
  }

  private Outcome run(PipelineTest test) {
    long start = System.nanoTime();
    Verdict verdict;
    try {
      verdict =
          tools.open(
              job -> {
                test.pipeline().forEach(job::file);
                test.now().ifPresent(job::now);
                test.env().ifPresent(job::env);
                return job.variables(test.variables());
              },
              diagnostic -> {},
              session -> judge(test, session));
    } catch (TeckelException failure) {
      tools.cancellation().check();
      verdict = judgeErrors(test, failure.diagnostics());
    }
    return new Outcome(
        test.file(),
        test.name(),
        verdict.status(),
        verdict.details(),
        Duration.ofNanos(System.nanoTime() - start));
  }

  private static Verdict judge(PipelineTest test, JobSession session) {
    Mask mask = session.log().mask();
    try {
      test.pipeline().forEach(TestRunner::requireFile);
      Pipeline pipeline = session.loader().loadWithoutSecrets();
      Backend<?> backend = session.backend(pipeline.config().backend());
      Supplier<AssetPlanner<?>> planners = () -> new AssetPlanner<>(session, backend, pipeline);
      LeftOutColumns leftOut = new LeftOutColumns(test, planners);
      while (true) {
        Trial<?> trial = new Trial<>(test, planners.get(), leftOut);
        try {
          List<Diagnostic> errors = test.error().isPresent() ? trial.errors() : List.of();
          Verdict verdict =
              test.error().isPresent()
                  ? judgeErrors(test, errors.stream().map(mask::diagnostic).toList())
                  : Verdict.of(
                      shortened(
                          trial.differences().stream()
                              .map(mask::text)
                              .map(Words::printable)
                              .toList()));
          if (verdict.status() == Outcome.Status.PASSED || !leftOut.learn(errors)) {
            return verdict;
          }
        } catch (TeckelException failure) {
          if (failure.kind() != TeckelException.Kind.INVALID
              || !leftOut.learn(failure.diagnostics())) {
            throw failure;
          }
        }
      }
    } catch (Mistake mistake) {
      return new Verdict(
          Outcome.Status.INVALID,
          rendered(mistake.diagnostics().stream().map(mask::diagnostic).toList()));
    }
  }

  /** Or else a test of {@code E-IO-001} would pass with no pipeline at all. */
  private static void requireFile(String name, Path path) {
    if (!Files.isRegularFile(path)) {
      throw new Mistake(
          Diagnostic.error(ErrorCode.INPUT_UNREADABLE, "there is no pipeline at `" + name + "`")
              .withHelp("`pipeline` starts in the folder of the test's file"));
    }
  }

  private static Verdict judgeErrors(PipelineTest test, List<Diagnostic> errors) {
    if (test.error().isEmpty()) {
      return Verdict.of(rendered(errors));
    }
    if (errors.stream()
        .filter(error -> error.code().equals(test.error()))
        .anyMatch(error -> error.message().contains(test.message().orElse("")))) {
      return Verdict.of(List.of());
    }
    String headline =
        "expected the error "
            + test.error().get().code()
            + test.message().map(text -> " with \"" + Words.printable(text) + "\"").orElse("")
            + (errors.stream().anyMatch(error -> error.code().isPresent())
                ? ", but got:"
                : ", but there was none");
    return Verdict.of(Stream.concat(Stream.of(headline), rendered(errors).stream()).toList());
  }

  private static List<String> shortened(List<String> lines) {
    return lines.size() <= MOST_DIFFERENCES
        ? lines
        : Stream.concat(
                lines.stream().limit(MOST_DIFFERENCES),
                Stream.of("and " + Words.count(lines.size() - MOST_DIFFERENCES, "more difference")))
            .toList();
  }

  private static List<String> rendered(List<Diagnostic> diagnostics) {
    return diagnostics.stream().map(Diagnostic::render).distinct().toList();
  }
}
