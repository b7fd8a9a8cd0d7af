package dev.teckel.internal.cli.docs;

import dev.teckel.internal.cli.Call;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The examples of the pages that need more than this module, through {@code ./teckel}. */
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ExamplesIT {
  private static final String LAUNCHER =
      System.getenv().getOrDefault("TECKEL_LAUNCHER", Page.REPOSITORY.resolve("teckel").toString());

  @TempDir Path folder;

  static List<Page> needingTheDistribution() throws IOException {
    return needing("distribution");
  }

  static List<Page> needingSpark() throws IOException {
    return needing("spark");
  }

  private static List<Page> needing(String what) throws IOException {
    return Page.all().stream()
        .filter(
            page ->
                page.blocks().stream()
                    .anyMatch(block -> block.attribute("needs").equals(Optional.of(what))))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("needingTheDistribution")
  void examplesHold(Page page) throws IOException {
    new Examples(folder, this::launch).check(page, block -> true);
  }

  @Tag("engines")
  @DisabledIfSystemProperty(named = "skipSpark", matches = "true")
  @ParameterizedTest
  @MethodSource("needingSpark")
  void examplesHoldOnSpark(Page page) throws IOException {
    examplesHold(page);
  }

  private Call launch(Map<String, String> environment, List<String> arguments) throws IOException {
    ProcessBuilder command =
        new ProcessBuilder(Stream.concat(Stream.of(LAUNCHER), arguments.stream()).toList());
    command.directory(folder.toFile()).redirectErrorStream(true).environment().putAll(environment);
    Process process = command.start();
    String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    return new Call(process.onExit().join().exitValue(), said, "");
  }
}
