package dev.teckel.internal.agreement;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgreementIT {
  @Test
  void everyBackendGivesTheSameAnswers(@TempDir Path work) throws IOException {
    Settings settings = Settings.fromProperties();
    Search search = new Search(settings, name -> new Engine(name, work));

    List<String> cases = search.run();

    assertThat(cases.size())
        .as(
            "disagreements, whose cases are in %s:%n%s",
            settings.folder().resolve("cases"),
            String.join("\n", cases.subList(0, Math.min(cases.size(), settings.shrunk()))))
        .isZero();
    assertThat(search.tally().values()).noneMatch(outcomes -> outcomes.containsKey(Answer.INVALID));
  }
}
