package dev.teckel.internal.files.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EarlySyncTest {
  @TempDir Path folder;

  @Test
  void theWriterKeepsItsResultAndItsFailure() throws IOException {
    assertThat(EarlySync.during(folder.resolve("not yet"), () -> 7)).isEqualTo(7);

    RuntimeException failure = new IllegalStateException("no room");
    assertThatThrownBy(
            () ->
                EarlySync.during(
                    folder,
                    () -> {
                      throw failure;
                    }))
        .isSameAs(failure);
  }
}
