package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.api.Teckel;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the examples of the pages, which the command's own tests have no connectors for. */
class PageTest extends Fixture {
  private static final Path REPOSITORY = Path.of(System.getProperty("teckel.repository"));
  private static final Pattern BLOCK =
      Pattern.compile("(?s)```\\w+ (?:pipeline|gives=(\\S+))\n(.*?)```");

  @ParameterizedTest
  @CsvSource({"table-formats.md, 5", "iceberg.md, 4"})
  void examplesHold(String page, int count) throws IOException {
    String orders = "examples/data/orders.csv";
    write(orders, Files.readString(REPOSITORY.resolve(orders)));
    List<MatchResult> blocks =
        BLOCK
            .matcher(Files.readString(REPOSITORY.resolve("docs").resolve(page)))
            .results()
            .toList();
    assertThat(blocks).hasSize(count);
    for (MatchResult block : blocks) {
      if (block.group(1) == null) {
        Teckel.job().document("p.yaml", block.group(2)).baseDirectory(folder).build().run();
      } else {
        assertThat(folder.resolve(block.group(1)))
            .content(StandardCharsets.UTF_8)
            .isEqualTo(block.group(2));
      }
    }
  }
}
