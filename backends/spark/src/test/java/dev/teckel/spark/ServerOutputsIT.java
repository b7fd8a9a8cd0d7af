package dev.teckel.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
    runs.run(INPUT + "output: [{name: t, format: orc, path: log, options: {bySpark: true}}]\n");
    runs.run(
        """
        input: [{name: log, format: orc, path: log, options: {bySpark: true}}]
        transformation: [{name: seen, select: {from: log, columns: [id]}}]
        output:
          - {name: log, format: orc, path: log, mode: append, options: {bySpark: true}}
          - {name: seen, format: orc, path: seen, options: {bySpark: true}}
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
    String overwrite =
        INPUT
            + """
        transformation: [{name: s, select: {from: t, columns: ["*", "1 as _c0"]}}]
        output: [{name: s, format: orc, path: kept, mode: overwrite, options: {partitionBy: _c0, bySpark: true}}]
        """;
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
                        + "output: [{name: t, format: orc, path: a, options: {bySpark: true}}, {name: t, format: orc, path: b, options: {partitionBy: di, bySpark: true}}]\n")
                .code())
        .contains(ErrorCode.UNKNOWN_COLUMN);
    assertThat(runs.names("")).containsExactly("t.csv");
  }

  @Test
  void filesAtAUriAreNotMisreadBySparksDefaults() throws IOException {
    String output = "output: [{name: t, format: json, path: out.json, mode: overwrite}]\n";
    String csv =
        "input: [{name: t, format: csv, "
            + runs.mounted("in", "header: true, bySpark: true")
            + "}]\n";
    Files.createDirectory(folder.resolve("in"));
    runs.write("in/a.csv", "a,b\n\"\",\"x\ny,z\"\n");
    runs.run(csv + output);
    assertThat(runs.read("out.json")).isEqualTo("{\"a\":\"\",\"b\":\"x\\ny,z\"}\n");
    runs.write("in/b.csv", "b,a\n1,2\n");
    assertThat(runs.failure(csv + output).code()).contains(ErrorCode.DATA);

    runs.write("wide.csv", "id,more\n3,x\n");
    runs.run(INPUT + "output: [{name: t, format: parquet, path: parts/a.parquet}]\n");
    runs.run(
        INPUT.replace("t.csv", "wide.csv")
            + "output: [{name: t, format: parquet, path: parts/b.parquet}]\n");
    runs.run(
        "input: [{name: t, format: parquet, "
            + runs.mounted("parts", "bySpark: true")
            + "}]\n"
            + output);
    assertThat(runs.read("out.json")).contains("{\"id\":\"3\",\"more\":\"x\"}");
  }

  @Test
  void filesAtAUriComeInTheOrderOfTheirNamesAndMustBeUtf8() throws IOException {
    String pipeline =
        "input: [{name: t, format: csv, "
            + runs.mounted("in", "bySpark: true")
            + "}]\noutput: [{name: t, format: csv, path: out.csv, mode: overwrite}]\n";
    Files.createDirectory(folder.resolve("in"));
    runs.write("in/a b.csv", "1\n");
    runs.write("in/b.csv", "2\n3\n\uFFFD\n");
    runs.run(pipeline);
    assertThat(runs.read("out.csv")).isEqualTo("1\n2\n3\n\uFFFD\n");

    Files.write(folder.resolve("in/c.csv"), new byte[] {'x', (byte) 0xE9, '\n'});
    assertThat(runs.failure(pipeline).message()).endsWith("in/c.csv`: it is not UTF-8");
  }

  @Test
  void aUriIsPassedOnWithTheOptionsOfItsFileSystem() throws IOException {
    String write =
        INPUT + "output: [{name: t, format: parquet, " + runs.mounted("kept", "") + "}]\n";
    assertThat(runs.run(write).warnings()).isEmpty();
    assertThat(runs.failure(write).code()).contains(ErrorCode.OUTPUT_EXISTS);
    runs.run(
        "input: [{name: k, format: parquet, "
            + runs.mounted("kept", "")
            + "}]\noutput: [{name: k, format: csv, path: out.csv}]\n");
    assertThat(runs.read("out.csv")).isEqualTo("1\n2\n");
  }

  @ParameterizedTest
  @CsvSource({".notes, .*", "k=1/_notes, */_*", "_delta_log/0.json, _*", "other/part-0.json,"})
  void anOverwriteOfAUriDeletesNothingButParts(String file, String unlisted) throws IOException {
    Files.createDirectories(folder.resolve("kept").resolve(file).getParent());
    runs.write("kept/" + file, "mine");
    assertThat(
            runs.failure(
                    INPUT
                        + "output: [{name: t, format: json, mode: overwrite, "
                        + runs.mounted("kept", "")
                        + "}]\n")
                .message())
        .isIn(
            "output `t` would replace a folder that holds `" + file + "`, which is no part file",
            "output `t` would replace a folder that holds `"
                + unlisted
                + "`, which is no part file");
    assertThat(runs.read("kept/" + file)).isEqualTo("mine");
  }

  /** The test server has none of these, so no address is ever called. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "format: delta, path: table, options: {bySpark: true}",
        "format: parquet, path: 's3a://bucket/table', options: {fs.s3a.endpoint: 'http://127.0.0.1:9', fs.s3a.aws.credentials.provider: org.apache.hadoop.fs.s3a.AnonymousAWSCredentialsProvider, bySpark: true}",
        "format: orc, path: 'nosuch://host/table'",
        "format: jdbc, path: 'jdbc:nosuch:table', options: {dbtable: t, bySpark: true}",
        "format: jdbc, path: 'jdbc:nosuch:table', options: {dbtable: t, driver: no.Such, bySpark: true}"
      })
  void aMissingConnectorFailsBeforeAnyCommit(String place) throws IOException {
    for (String pipeline :
        List.of(
            INPUT
                + "output: [{name: t, format: orc, path: first}, {name: t, mode: append, "
                + place
                + "}]\n",
            "input: [{name: t, " + place + "}]\noutput: [{name: t, format: orc, path: first}]\n")) {
      assertThat(runs.failure(pipeline).render())
          .startsWith(
              "error[E-X-UNSUPPORTED]: asset `t` needs a connector that the Spark server lacks");
    }
    assertThat(runs.names("")).containsExactly("t.csv");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:derby:scott/hush@db",
        "jdbc:derby:memory:db;user=u;pwd=hush",
        "jdbc:nosuch://u:hush@db/x?password=hush"
      })
  void aPasswordInAUrlIsNotShown(String url) {
    assertThatThrownBy(
            runs.job(
                        "input: [{name: t, format: jdbc, path: '${URL}', options: {dbtable: t, bySpark: true}}]\noutput: [{name: t, format: csv, path: out.csv}]\n")
                    .variables(Map.of("URL", url))
                    .build()
                ::run)
        .isInstanceOf(TeckelException.class)
        .hasMessageContaining("asset `t`")
        .hasMessageNotContaining("hush");
  }

  @Test
  void outputsThatMeetThroughALinkAreRefused() throws IOException {
    Files.createSymbolicLink(folder.resolve("link"), Files.createDirectory(folder.resolve("real")));
    assertThat(
            runs.failure(
                    INPUT
                        + "output: [{name: t, format: csv, path: real/a/b.csv}, {name: t, format: orc, path: link/a}]\n")
                .message())
        .isEqualTo(
            "output `t` is written to `real/a/b.csv`, which is inside `link/a`, the path of output `t`");
  }
}
