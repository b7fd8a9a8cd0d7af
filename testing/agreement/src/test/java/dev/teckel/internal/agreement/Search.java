package dev.teckel.internal.agreement;

import dev.teckel.internal.agreement.generate.Generator;
import dev.teckel.internal.agreement.generate.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Runs generated pipelines on several backends, and keeps a case for each disagreement. */
final class Search {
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
      compare(IntStream.range(first, next).mapToObj(generator).toList());
      if (next % 500 == 0 || next == end) {
        System.out.println("After " + (next - settings.from()) + " pipelines: " + tally);
      }
      first = next;
    }
    return cases;
  }

  private void compare(List<Pipeline> family) throws IOException {
    Engine reference = engines.get(0);
    Map<Pipeline, Answer> expected = new HashMap<>();
    for (Pipeline pipeline : family) {
      expected.put(pipeline, reused(reference, pipeline).orElseGet(() -> run(reference, pipeline)));
      count(reference, expected.get(pipeline).outcome());
    }
    for (Engine engine : engines.subList(1, engines.size())) {
      Map<Pipeline, Answer> found = new HashMap<>();
      for (Pipeline pipeline : family) {
        reused(engine, pipeline)
            .filter(answer -> !answer.isUnsupported())
            .filter(answer -> Disagreement.of(pipeline, expected.get(pipeline), answer).isEmpty())
            .ifPresent(answer -> found.put(pipeline, answer));
      }
      if (settings.packed().contains(engine.name())) {
        found.putAll(
            runTogether(
                engine,
                family.stream()
                    .filter(one -> !found.containsKey(one) && expected.get(one).hasRows())
                    .toList()));
      }
      for (Pipeline pipeline : family) {
        // DuckDB 2.0.0 has internal errors on a few correlated queries, which leaves nothing to
        // compare.
        if (reference.name().equals(Engine.NATIVE)
            && expected.get(pipeline).outcome().equals("E-X-BACKEND")) {
          continue;
        }
        Answer answer = found.computeIfAbsent(pipeline, alone -> run(engine, alone));
        // The saved answer may be from before a fault of the reference was mended.
        Optional<Disagreement> disagreement =
            Disagreement.of(pipeline, expected.get(pipeline), answer)
                .flatMap(first -> Disagreement.of(pipeline, run(reference, pipeline), answer));
        count(engine, disagreement.isPresent() ? "DISAGREED" : answer.outcome());
        if (disagreement.isPresent()) {
          keep(engine, disagreement.get());
        } else if (answer.isUnsupported()) {
          System.out.println(pipeline.name() + ": " + answer.text().lines().findFirst().orElse(""));
        }
      }
    }
  }

  private Optional<Answer> reused(Engine engine, Pipeline pipeline) {
    return settings.reused().contains(engine.name())
        ? saved.find(engine, pipeline)
        : Optional.empty();
  }

  private Answer run(Engine engine, Pipeline pipeline) {
    return saved.save(engine, pipeline, engine.answer(pipeline));
  }

  private Map<Pipeline, Answer> runTogether(Engine engine, List<Pipeline> pipelines) {
    Map<Pipeline, Answer> answers = new HashMap<>();
    for (Answer answer : pipelines.isEmpty() ? List.<Answer>of() : engine.answers(pipelines)) {
      Pipeline pipeline = pipelines.get(answers.size());
      answers.put(pipeline, saved.save(engine, pipeline, answer));
    }
    return answers;
  }

  private void count(Engine engine, String outcome) {
    tally.computeIfAbsent(engine.name(), name -> new TreeMap<>()).merge(outcome, 1, Integer::sum);
  }

  private void keep(Engine engine, Disagreement whole) throws IOException {
    Disagreement shown =
        cases.size() < settings.shrunk()
            ? whole.shrink(engines.get(0)::answer, engine::answer)
            : whole;
    String name = shown.pipeline().name();
    String text = shown.asCase(engine.name());
    Path folder =
        Files.createDirectories(settings.folder().resolve("cases").resolve(engine.name()));
    Files.writeString(folder.resolve(name + ".yaml"), text);
    cases.add(text);
    System.out.println(name + ": " + engine.name() + " gave " + shown.difference());
  }
}
