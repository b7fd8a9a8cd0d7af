package dev.teckel.internal.tools.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.parser.read.ValueSchema;
import dev.teckel.internal.parser.step.Steps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Holds the reference to the fields that the parser reads. */
class StepReferenceTest {
  @Test
  void eachSectionNamesEveryFieldOfItsStep() throws IOException {
    String page =
        Files.readString(
            Path.of(System.getProperty("teckel.repository"), "docs/transformations.md"));
    Map<?, ?> entry =
        (Map<?, ?>)
            ValueSchema.notation(
                step -> {
                  step.field("name");
                  Steps.describe(step);
                });
    ((Map<?, ?>) entry.get("_oneOf"))
        .forEach(
            (step, fields) -> {
              String prose = page.split("\n### " + step + "\n", 2)[1].split("```", 2)[0];
              ((Map<?, ?>) fields)
                  .keySet().stream()
                      .map(field -> field.toString().replace("!", ""))
                      .filter(field -> !field.startsWith("_"))
                      .forEach(
                          field ->
                              assertThat(prose)
                                  .as("%s", step)
                                  .containsPattern("`" + field + "[`:]"));
            });
  }
}
