package dev.teckel.internal.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.plan.function.Catalogue;
import dev.teckel.model.source.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Nothing enters the language without a conformance case and a place in the reference. */
class CoverageTest {
  private static final Path REPOSITORY = Path.of(System.getProperty("teckel.repository"));

  /** The pipelines and expressions that are expected to give a result, not an error. */
  private static String succeedingCases() throws IOException {
    StringBuilder text = new StringBuilder();
    try (Stream<Path> files = Files.walk(REPOSITORY.resolve("testing/conformance/cases"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Stream.of(Files.readString(file).split("(?m)^(?=- name:|  - \\{expr:)", -1))
            .filter(entry -> !Pattern.compile("\\berror: [\\[E]").matcher(entry).find())
            .forEach(entry -> text.append(entry.replaceAll("(?m)^#.*|\\bwhy: .*", "")));
      }
    }
    return text.toString();
  }

  private static List<String> operations() {
    return Stream.of(Source.class.getPermittedSubclasses())
        .map(Class::getSimpleName)
        .map(name -> Character.toLowerCase(name.charAt(0)) + name.substring(1))
        .toList();
  }

  private static List<String> absent(List<String> names, String after, String text) {
    return names.stream()
        .filter(name -> !Pattern.compile("(?i)\\b" + name + after).matcher(text).find())
        .toList();
  }

  @Test
  void everyTransformationHasACase() throws IOException {
    assertThat(absent(operations(), ":\\s+\\{?\\w+:", succeedingCases())).isEmpty();
  }

  @Test
  void everyFunctionHasACase() throws IOException {
    assertThat(absent(Catalogue.names(), "\\(", succeedingCases())).isEmpty();
  }

  @Test
  void everyTransformationHasAnExampleInTheReference() throws IOException {
    String page = Files.readString(REPOSITORY.resolve("docs/transformations.md"));
    assertThat(operations())
        .allSatisfy(
            operation ->
                assertThat(page)
                    .contains("### " + operation + "\n", "```yaml file=" + operation + ".yaml\n"));
  }
}
