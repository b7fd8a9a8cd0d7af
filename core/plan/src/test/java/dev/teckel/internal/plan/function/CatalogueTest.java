package dev.teckel.internal.plan.function;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CatalogueTest {
  private static final Path PAGE =
      Path.of(System.getProperty("teckel.repository"), "docs", "functions.md");
  private static final String MARK =
      "<!-- The rest is generated from the catalogue: mvn test -pl core/plan -am -Dregenerate -->\n";

  @Test
  void namesAreDistinct() {
    assertThat(Catalogue.names()).doesNotHaveDuplicates().noneMatch(AbsentFunctions::includes);
  }

  @Test
  void theReferenceIsTheCatalogue() throws IOException {
    String page = Files.readString(PAGE);
    String expected =
        page.substring(0, page.indexOf(MARK))
            + MARK
            + Stream.of(Catalogue.Family.values())
                .map(CatalogueTest::section)
                .collect(Collectors.joining());
    if (System.getProperty("regenerate") != null) {
      Files.writeString(PAGE, expected);
    }
    assertThat(PAGE).content(StandardCharsets.UTF_8).isEqualTo(expected);
  }

  private static String section(Catalogue.Family family) {
    return family.definitions().stream()
        .map(CatalogueTest::row)
        .collect(
            Collectors.joining(
                "",
                "\n## "
                    + family.title()
                    + "\n\n| Function | Result | Meaning |\n| --- | --- | --- |\n",
                ""));
  }

  private static String row(Definition definition) {
    String usages =
        definition.names().stream()
            .map(
                name ->
                    "`"
                        + definition.usage(name)
                        + "`"
                        + (Catalogue.isExtension(name) ? " *(extension)*" : ""))
            .collect(Collectors.joining("<br>"));
    return "| "
        + usages
        + " | "
        + definition.result().replace("<", "&lt;")
        + " | "
        + definition.doc()
        + " |\n";
  }
}
