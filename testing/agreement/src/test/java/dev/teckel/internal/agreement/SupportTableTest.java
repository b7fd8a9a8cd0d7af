package dev.teckel.internal.agreement;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.datafusion.DataFusionProvider;
import dev.teckel.internal.testkit.Refusals;
import dev.teckel.testkit.ConformanceSuite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;

/** Keeps the end of docs/backends.md in step with the refusals that the conformance runs expect. */
final class SupportTableTest {
  private static final Path PAGE =
      Path.of(System.getProperty("teckel.repository"), "docs", "backends.md");
  private static final String MARK =
      "<!-- The rest is generated from testing/conformance/refused: mvn test -pl testing/agreement -am -Dregenerate -->\n";
  private static final List<String> BACKENDS = List.of("datafusion", "polars", "spark");

  @Test
  void theTableIsCurrent() throws IOException {
    String page = Files.readString(PAGE);
    String expected = page.substring(0, page.indexOf(MARK)) + MARK + table();
    if (System.getProperty("regenerate") != null) {
      Files.writeString(PAGE, expected);
    }
    assertThat(Files.readString(PAGE)).isEqualTo(expected);
  }

  private static String table() {
    List<String> names =
        ConformanceSuite.on(new DataFusionProvider())
            .tests()
            .map(DynamicTest::getDisplayName)
            .toList();
    BACKENDS.forEach(backend -> assertThat(names).containsAll(Refusals.of(backend)));
    StringBuilder table =
        new StringBuilder(
            "\n| Cases | DuckDB | DataFusion | Polars | Spark |\n| --- | ---: | ---: | ---: | ---: |\n");
    names.stream()
        .collect(
            Collectors.groupingBy(
                name -> name.substring(0, name.indexOf('/')), TreeMap::new, Collectors.toList()))
        .forEach((folder, entries) -> table.append(row("`" + folder + "`", entries)));
    return table.append(row("All", names)).toString();
  }

  private static String row(String title, List<String> entries) {
    return BACKENDS.stream()
        .map(Refusals::of)
        .map(
            refused ->
                Long.toString(entries.stream().filter(entry -> !refused.contains(entry)).count()))
        .collect(Collectors.joining(" | ", "| " + title + " | " + entries.size() + " | ", " |\n"));
  }
}
