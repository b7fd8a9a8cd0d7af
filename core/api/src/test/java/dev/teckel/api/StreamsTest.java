package dev.teckel.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.teckel.model.diagnostic.TeckelException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StreamsTest {
  @Test
  void aBackendOfBatchesNamesTheOneThatStreamsBeforeAnyHookRuns(@TempDir Path folder) {
    Job job =
        Teckel.job()
            .baseDirectory(folder)
            .document(
                "p.yaml",
                """
        version: "3.0"
        hooks: {preExecution: [{name: mark, command: "touch ran"}]}
        streamingInput: [{name: s, format: json, path: in}]
        streamingOutput: [{name: s, format: json, path: out}]
        """)
            .build();

    assertThat(catchThrowableOfType(TeckelException.class, job::run).diagnostics().get(0).render())
        .isEqualTo(
            """
        error[E-X-UNSUPPORTED]: asset `s` is a stream, and backend `duckdb` runs batches only
         --> p.yaml:3:25
        3 | streamingInput: [{name: s, format: json, path: in}]
          |                         ^
          = help: streams run on `--backend spark`""");
    assertThat(folder).isEmptyDirectory();
  }
}
