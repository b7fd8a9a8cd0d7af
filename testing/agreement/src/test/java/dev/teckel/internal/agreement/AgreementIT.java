package dev.teckel.internal.agreement;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.agreement.generate.Generator;
import dev.teckel.internal.agreement.generate.Pipeline;
import dev.teckel.internal.agreement.generate.RandomQueries;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgreementIT {
  @Test
  void everyBackendGivesTheSameAnswers(@TempDir Path work) throws IOException {
    Settings settings = Settings.fromProperties();
    check(settings, new Generator(settings.seed(), settings.oneStep())::pipeline, work);
  }

  @Test
  void queriesGiveWhatDuckDbMakesOfThem(@TempDir Path work) throws IOException {
    Settings settings = Settings.fromProperties().against(Engine.NATIVE);
    check(settings, number -> RandomQueries.pipeline(settings.seed(), number), work);
  }

  private static void check(Settings settings, IntFunction<Pipeline> generator, Path work)
      throws IOException {
    Search search = new Search(settings, name -> new Engine(name, work));
    List<String> cases = search.run(generator);

    assertThat(cases.size())
        .as(
            "disagreements, whose cases are in %s:%n%s",
            settings.folder().resolve("cases"),
            String.join("\n", cases.subList(0, Math.min(cases.size(), settings.shrunk()))))
        .isZero();
    assertThat(search.tally().values()).noneMatch(outcomes -> outcomes.containsKey(Answer.INVALID));
  }
}
