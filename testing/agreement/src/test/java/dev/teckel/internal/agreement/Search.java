package dev.teckel.internal.agreement;

import dev.teckel.internal.agreement.generate.Generator;
import dev.teckel.internal.agreement.generate.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs generated pipelines on several backends, and keeps a case for each disagreement. */
final class Search {
  /** One of so many families writes JSON, where the others may write Parquet. */
  private static final int IN_JSON = 5;

  private final Settings settings;
  private final List<Engine> engines;
  private final SavedAnswers saved;
  private final Map<String, Map<String, Integer>> tally = new TreeMap<>();
  private final List<String> cases = new ArrayList<>();

  Search(Settings settings, Function<String, Engine> engine) {
    this.settings = settings;
    engines = settings.backends().stream().map(engine).toList();
    saved = new SavedAnswers(settings.folder().resolve("answers"));
  }

  /** How many pipelines had each outcome, by backend. */
  Map<String, Map<String, Integer>> tally() {
    return tally;
  }

  /** Gives the cases. */
  List<String> run() throws IOException {
    return run(new Generator(settings.seed(), settings.oneStep())::pipeline);
  }

  /** The same for other pipelines, by their numbers. */
  List<String> run(IntFunction<Pipeline> generator) throws IOException {
    int end = settings.from() + settings.count();
    for (int first = settings.from(); first < end; ) {
      int next = Math.min(end, (first / Generator.FAMILY + 1) * Generator.FAMILY);
      compare(
          IntStream.range(first, next).mapToObj(generator).toList(),
          mayWriteParquet() && first / Generator.FAMILY % IN_JSON != 0);
      if (next % 250 == 0 || next == end) {
        System.out.println("Up to " + next + ", in " + cpuSeconds() + " s of CPU: " + tally);
      }
      first = next;
    }
    return cases;
  }

  /** Of this process, and of the engines' own. */
  static List<Long> cpuSeconds() {
    ProcessHandle self = ProcessHandle.current();
    return Stream.concat(Stream.of(self), self.descendants())
        .map(process -> process.info().totalCpuDuration().orElse(Duration.ZERO).toSeconds())
        .toList();
  }

  private boolean mayWriteParquet() {
    return engines.stream()
        .allMatch(
            engine ->
                !engine.isSpark()
                    && settings.packed().contains(engine.name())
                    && !settings.reused().contains(engine.name()));
  }

  private void compare(List<Pipeline> family, boolean asParquet) throws IOException {
    Engine reference = engines.get(0);
    Map<Pipeline, Answer> expected =
        answers(reference, family, asParquet, pipeline -> true, (pipeline, answer) -> true);
    expected.forEach(
        (pipeline, answer) -> {
          count(reference, answer.outcome());
          if (answer.outcome().equals(Answer.INVALID)) {
            System.out.println(pipeline.name() + " is invalid: " + answer.text());
          }
        });
    // DuckDB 2.0.0 has internal errors on a few correlated queries, which leaves nothing to
    // compare.
    List<Pipeline> answered =
        family.stream()
            .filter(
                one ->
                    !reference.name().equals(Engine.NATIVE)
                        || !expected.get(one).outcome().equals("E-X-BACKEND"))
            .toList();
    for (Engine engine : engines.subList(1, engines.size())) {

      Map<Pipeline, Answer> found =
          answers(
              engine,
              answered,
              asParquet,
              one -> !engine.isSpark() || expected.get(one).hasRows(),
              (one, answer) ->
                  !answer.isUnsupported()
                      && judge(engine, one, expected.get(one), answer).isEmpty());
      for (Pipeline pipeline : answered) {
        Answer answer = found.get(pipeline);
        Optional<Disagreement> disagreement =
            judge(engine, pipeline, expected.get(pipeline), answer);
        if (disagreement.isPresent() && settings.reused().contains(reference.name())) {
          // The saved answer may be from before a fault of the reference was mended.
          Answer anew = saved.save(reference, pipeline, reference.answer(pipeline));
          disagreement = judge(engine, pipeline, anew, answer);
        }
        count(engine, disagreement.isPresent() ? "DISAGREED" : answer.outcome());
        if (disagreement.isPresent()) {
          keep(engine, disagreement.get());
        } else if (answer.isUnsupported()) {
          System.out.println(pipeline.name() + ": " + answer.text().lines().findFirst().orElse(""));
        }
      }
    }
  }

  private static Optional<Disagreement> judge(
      Engine engine, Pipeline pipeline, Answer expected, Answer found) {
    return engine.isSpark()
            && Disagreement.of(pipeline, expected.withRoughCurves(), found.withRoughCurves())
                .isEmpty()
        ? Optional.empty()
        : Disagreement.of(pipeline, expected, found);
  }

  /**
   * An engine's answer to each pipeline.
   *
   * @param fitsPack whether one may share a document with the others
   * @param isReusable whether a saved answer will do
   */
  private Map<Pipeline, Answer> answers(
      Engine engine,
      List<Pipeline> pipelines,
      boolean asParquet,
      Predicate<Pipeline> fitsPack,
      BiPredicate<Pipeline, Answer> isReusable) {
    boolean reuses = settings.reused().contains(engine.name());
    Map<Pipeline, Answer> answers = new HashMap<>();
    for (Pipeline one : reuses ? pipelines : List.<Pipeline>of()) {
      saved
          .find(engine, one)
          .filter(answer -> isReusable.test(one, answer))
          .ifPresent(answer -> answers.put(one, answer));
    }
    List<Pipeline> pack =
        pipelines.stream().filter(one -> !answers.containsKey(one)).filter(fitsPack).toList();
    if (settings.packed().contains(engine.name()) && !pack.isEmpty()) {
      Iterator<Answer> given = engine.answers(pack, asParquet).iterator();
      pack.forEach(one -> answers.put(one, given.next()));
    }
    pipelines.forEach(one -> answers.computeIfAbsent(one, engine::answer));
    if (reuses) {
      answers.forEach((one, answer) -> saved.save(engine, one, answer));
    }
    return answers;
  }

  private void count(Engine engine, String outcome) {
    tally.computeIfAbsent(engine.name(), name -> new TreeMap<>()).merge(outcome, 1, Integer::sum);
  }

  private void keep(Engine engine, Disagreement whole) throws IOException {
    Pipeline pipeline = whole.pipeline();
    Engine reference = engines.get(0);
    // A case runs the pipeline alone, and writes JSON.
    Optional<Disagreement> alone =
        judge(engine, pipeline, reference.answer(pipeline), engine.answer(pipeline));
    Disagreement shown =
        alone.isPresent() && cases.size() < settings.shrunk()
            ? alone.get().shrink(reference::answer, engine::answer)
            : alone.orElse(whole);

    String name = shown.pipeline().name();
    String text = shown.asCase(engine.name());
    Path folder =
        Files.createDirectories(settings.folder().resolve("cases").resolve(engine.name()));
    Files.writeString(folder.resolve(name + ".yaml"), text);
    cases.add(text);
    System.out.println(
        name
            + ": "
            + engine.name()
            + " gave "
            + shown.difference()
            + (alone.isEmpty() ? ", but only in its family's run" : ""));
  }
}
