package dev.teckel.internal.tools.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.parser.step.Steps;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/**
 * Holds the reference to the declared fields, which {@link DocumentSchemaTest} holds to the parser.
 */
class StepReferenceTest {
  @Test
  void eachSectionNamesEveryFieldOfItsStep() throws IOException {
    String page =
        Files.readString(
            Path.of(System.getProperty("teckel.repository"), "docs/transformations.md"));
    Map<?, ?> operations;
    try (InputStream declared = DocumentSchema.class.getResourceAsStream("document.yaml")) {
      Load load = new Load(LoadSettings.builder().setSchema(new CoreSchema()).build());
      operations = (Map<?, ?>) ((Map<?, ?>) load.loadFromInputStream(declared)).get("operations");
    }
    assertThat(operations.keySet()).isEqualTo(Steps.operations());
    operations.forEach(
        (step, fields) -> {
          String prose = page.split("\n### " + step + "\n", 2)[1].split("```", 2)[0];
          ((Map<?, ?>) fields)
              .keySet().stream()
                  .map(field -> field.toString().replace("!", ""))
                  .filter(field -> !field.startsWith("_"))
                  .forEach(
                      field ->
                          assertThat(prose).as("%s", step).containsPattern("`" + field + "[`:]"));
        });
  }
}
