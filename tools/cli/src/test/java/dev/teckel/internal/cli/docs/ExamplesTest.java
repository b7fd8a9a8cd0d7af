package dev.teckel.internal.cli.docs;

import dev.teckel.internal.cli.Call;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The {@link Examples} of every page, in this JVM. */
class ExamplesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource("dev.teckel.internal.cli.docs.Page#all")
  void examplesHold(Page page) throws IOException {
    new Examples(
            folder,
            (environment, arguments) -> Call.of(folder, environment, new byte[0], arguments))
        .check(page, block -> block.attribute("needs").isEmpty());
  }
}
