package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The command {@code validate} refuses what a run does, in its words, for each format. */
class ValidationIT extends Fixture {
  private static final String SOUND =
      "format: json, path: t.json, options: {schema: 'id long, city string, amount long, day date'}";

  private ServerSocket server;

  @BeforeEach
  void listen() throws IOException {
    server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    server.setSoTimeout(1);
  }

  @AfterEach
  void nobodyHasConnected() throws IOException {
    try (ServerSocket ended = server) {
      assertThatThrownBy(ended::accept).isInstanceOf(SocketTimeoutException.class);
    }
  }

  @Test
  void findsWrongOptions() throws Exception {
    compare(
        """
        in  | csv     | t.csv              | maxColumns: 9, locale: de
        in  | json    | t.json             | allowComments: true
        in  | parquet | t.parquet          | ignoreCorruptFiles: true
        in  | avro    | t.avro             | avroSchemaUrl: x
        in  | orc     | t.orc              | pathGlobFilter: x
        in  | delta   | table              | versionAsOf: first
        in  | delta   | table              | readChangeFeed: true
        in  | jdbc    | jdbc:sqlite:t.db   | fetchsize: many, dbtable: t
        in  | jdbc    | jdbc:sqlite:t.db   | dbtable: t, query: SELECT 1
        in  | csv     | s3://b/t.csv       | endpoint: 'ftp://127.0.0.1:PORT'
        out | csv     | out.csv            | escapeQuotes: false
        out | json    | out                | pretty: true
        out | avro    | out                | recordName: r
        out | orc     | out                | sortBy: id
        out | parquet | s3://b/out         | endpoint: 'http://127.0.0.1:PORT', fs.s3a.access.key: k
        out | delta   | table              | compression: lzo
        out | delta   | table              | txnAppId: a
        out | delta   | table              | upsertKeys: id
        out | jdbc    | jdbc:sqlite:t.db   | batchsize: 10
        out | jdbc    | jdbc:sqlite:t.db   | dbtable: t, createTableOptions: x
        """);
  }

  @Test
  void findsOptionsThatDoNotGoWithTheColumns() throws Exception {
    compare(
        """
        out | csv     | out.csv            | dateFormat: yyyy-QQ
        out | parquet | out                | partitionBy: city, replaceWhere: id = 1
        out | parquet | out                | partitionBy: city, replaceWhere: cty = 'a'
        out | delta   | out                | partitionBy: cty
        out | delta   | out                | replaceWhere: amount
        out | jdbc    | jdbc:sqlite:t.db   | dbtable: t, replaceWhere: cty = 'a'
        """);
  }

  /** Runs each line alone, and validates all of them at once. */
  private void compare(String table) throws Exception {
    write("t.json", "{\"id\":1,\"city\":\"a\",\"amount\":2,\"day\":\"2025-03-01\"}");
    List<String> refusals = new ArrayList<>();
    StringBuilder inputs = new StringBuilder("input:\n");
    StringBuilder outputs = new StringBuilder("output:\n");
    for (String line : table.replace("PORT", "" + server.getLocalPort()).lines().toList()) {
      String[] cells = line.split(" *\\| *", -1);
      String name = "a" + refusals.size();
      String place = at(cells[1], cells[2].replace("out", name), cells[3]);
      boolean reads = cells[0].equals("in");
      String input = "  - {name: " + name + ", " + (reads ? place : SOUND) + "}\n";
      String output =
          "  - {name: " + name + ", " + mode("overwrite", reads ? at("csv", name) : place) + "}\n";
      inputs.append(input);
      outputs.append(output);
      refusals.add(
          catchThrowableOfType(
                  TeckelException.class,
                  () -> job("input:\n" + input + "output:\n" + output).build().run())
              .diagnostics()
              .get(0)
              .message());
    }
    String there = "127.0.0.1:" + server.getLocalPort();
    String login = "endpoint: 'http://" + there + "', fs.s3a.access.key: k, fs.s3a.secret.key: s";
    for (String sound :
        List.of(
            at("jdbc", "jdbc:postgresql://" + there + "/db", "dbtable: t"),
            at("delta", "s3://b/table", login),
            at("parquet", "s3://b/sound", login))) {
      inputs.append("  - {name: b" + inputs.length() + ", " + sound + "}\n");
      outputs.append("  - {name: a0, " + sound + "}\n");
    }
    write("p.yaml", "version: \"3.0\"\n" + inputs + outputs);
    List<String> before = files(".");

    Process validate =
        new ProcessBuilder("sh", StoreFixture.LAUNCHER, "validate", "p.yaml")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String said = new String(validate.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

    assertThat(validate.waitFor()).as(said).isEqualTo(2);
    assertThat(said.lines().filter(line -> line.startsWith("error[")))
        .map(line -> line.substring(line.indexOf(": ") + 2))
        .containsExactlyInAnyOrderElementsOf(refusals);
    assertThat(files(".")).isEqualTo(before);
  }
}
