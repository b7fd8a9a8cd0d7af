package dev.teckel.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.model.diagnostic.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Outputs that Spark commits by itself. */
class ServerOutputsIT {
  private static final String INPUT =
      "input: [{name: t, format: csv, path: t.csv, options: {header: true}}]\n";

  @TempDir Path folder;
  private Runs runs;

  @BeforeEach
  void writeInput() throws IOException {
    runs = new Runs(folder, Runs.SHARED_SERVER);
    runs.write("t.csv", "id\n1\n2\n");
  }

  @Test
  void anAppendToAnInputDoesNotReachTheOtherOutputs() {
    runs.run(INPUT + "output: [{name: t, format: orc, path: log}]\n");
    runs.run(
        """
        input: [{name: log, format: orc, path: log}]
        transformation: [{name: seen, select: {from: log, columns: [id]}}]
        output:
          - {name: log, format: orc, path: log, mode: append}
          - {name: seen, format: orc, path: seen}
        """);
    assertThat(
            runs.run(
                    "input: [{name: s, format: orc, path: seen}]\noutput: [{name: s, format: csv, path: out.csv}]\n")
                .rows())
        .isEqualTo(2);
  }

  @Test
  void anOutputInsideAnotherIsRefused() throws IOException {
    assertThat(
            runs.failure(
                    INPUT
                        + "output: [{name: t, format: orc, path: a/b}, {name: t, format: orc, path: a, mode: overwrite}]\n")
                .code())
        .contains(ErrorCode.PATH);
    assertThat(runs.names("")).containsExactly("t.csv");
  }

  @Test
  void anOverwriteReplacesPartsAndKeepsHiddenFiles() throws IOException {
    String overwrite = INPUT + "output: [{name: t, format: orc, path: kept, mode: overwrite}]\n";
    runs.run(overwrite);
    runs.run(overwrite);
    runs.write("kept/.notes", "mine");
    assertThat(runs.failure(overwrite).code()).contains(ErrorCode.PATH);
    assertThat(runs.read("kept/.notes")).isEqualTo("mine");
  }

  @Test
  void anUnknownPartitionColumnFailsBeforeAnyCommit() throws IOException {
    assertThat(
            runs.failure(
                    INPUT
                        + "output: [{name: t, format: orc, path: a}, {name: t, format: orc, path: b, options: {partitionBy: di}}]\n")
                .code())
        .contains(ErrorCode.UNKNOWN_COLUMN);
    assertThat(runs.names("")).containsExactly("t.csv");
  }
}
