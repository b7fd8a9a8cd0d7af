package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The real command, with another writer or a reader at a chosen moment of its run. */
class RacesIT extends StoreFixture {
  private static final int KILLED = 128 + 9;
  private static final String COMPLETING = "^POST \\S+part-\\S+uploadId=";

  /** Runs the command, with something else between its reading and its writing. */
  private String withMeanwhile(int status, String input, String output, Runnable meanwhile)
      throws Exception {
    HttpServer gate =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    gate.createContext(
        "/",
        call -> {
          meanwhile.run();
          call.sendResponseHeaders(200, -1);
          call.close();
        });
    gate.start();
    try {
      return command(
          status,
          """
          input: [{name: read, %s}]
          transformation:
            - name: called
              enrich: {from: read, url: "http://127.0.0.1:%s/", keyColumn: id, responseColumn: r, timeout: 120000, onError: fail}
            - {name: t, select: {from: called, columns: [id + 10 as id]}}
          output: [{name: t, %s}, {name: t, format: csv, path: other.csv}]
          """
              .formatted(input, gate.getAddress().getPort(), output));
    } finally {
      gate.stop(0);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "postgres, overwrite",
    "postgres, append",
    "s3 folder, overwrite",
    "s3 folder, append",
    "s3 file, overwrite",
    "delta, append",
    "folder, overwrite",
    "folder, append"
  })
  void aRunThatReadItsDestinationKeepsAnothersChange(String store, String mode) throws Exception {
    copy(ids(1), in(store));
    String said =
        withMeanwhile(
            1, in(store), mode(mode, in(store)), () -> copy(ids(2), mode("append", in(store))));
    assertThat(said).contains("E-X-PATH", "which has changed since this run");
    assertThat(idsIn(in(store))).containsExactlyInAnyOrder(1L, 2L);
    assertThat(folder.resolve("other.csv")).doesNotExist();
  }

  @Test
  void aTableIsKnownToBeReadThroughAViewAndAnotherLogin() throws Exception {
    copy(ids(1), in("postgres"));
    sql("CREATE VIEW v AS TABLE t");
    String view = in("postgres", "query: SELECT * FROM v", "ApplicationName: reader");
    withMeanwhile(
        1,
        view,
        mode("overwrite", in("postgres")),
        () -> copy(ids(2), mode("overwrite", in("postgres"))));
    assertThat(idsIn(in("postgres"))).containsExactly(2L);
  }

  @Test
  void aSqliteFileThatLetsOthersWriteDuringAReadKeepsTheirChange() throws Exception {
    try (Connection file = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("out.db"))) {
      file.createStatement().execute("PRAGMA journal_mode = WAL");
    }
    copy(ids(1), in("sqlite"));
    withMeanwhile(
        1,
        in("sqlite", "query: SELECT * FROM t"),
        mode("overwrite", in("sqlite")),
        () -> copy(ids(2), mode("overwrite", in("sqlite"))));
    assertThat(idsIn(in("sqlite"))).containsExactly(2L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "s3 folder", "delta"})
  void anAppendThatDidNotReadItsDestinationGoesAfterAnother(String store) throws Exception {
    sql("CREATE TABLE source AS SELECT 1::int8 AS id");
    copy(ids(1), in(store));
    withMeanwhile(
        0,
        in("postgres", "query: SELECT id FROM source t"),
        mode("append", in(store)),
        () -> copy(ids(2), mode("append", in(store))));
    assertThat(idsIn(in(store))).containsExactlyInAnyOrder(1L, 2L, 11L);
  }

  private String overwrite(long... ids) {
    return pipeline(
        ids(ids), mode("overwrite", in("s3 folder", "partitionBy: k")), "id", "id as k");
  }

  @Test
  void ofTwoOverwritesOfAFolderOneRemains() throws Exception {
    job(overwrite(1)).build().run();
    toBucket.at(
        COMPLETING,
        1,
        bytes -> {
          job(overwrite(4, 5)).build().run();
          return Optional.empty();
        });
    assertThat(command(1, overwrite(2, 3))).contains("which has changed since this run began");
    assertThat(idsIn(in("s3 folder"))).containsExactly(4L, 5L);
    assertThat(keys()).filteredOn(key -> key.endsWith(".parquet")).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({"'" + COMPLETING + "', 2, 1", "^POST \\S+\\?delete, 1, 2 3"})
  void anInterruptedOverwriteIsReadAsOldOrNewAndThenFinished(String request, int time, String seen)
      throws Exception {
    job(overwrite(1)).build().run();
    String yaml = overwrite(2, 3);
    killAt(toBucket, request, time);
    command(KILLED, yaml);
    List<Long> whole = Stream.of(seen.split(" ")).map(Long::valueOf).toList();
    assertThat(idsIn(in("s3 folder"))).isEqualTo(whole);
    assertThat(idsIn(in("s3 folder").replace("/out", "/out/k=*/*.parquet"))).isEqualTo(whole);
    job(yaml).build().run();
    assertThat(idsIn(in("s3 folder"))).containsExactly(2L, 3L);
    assertThat(keys()).filteredOn(key -> key.endsWith(".parquet")).hasSize(2);
  }

  @Test
  void aLostAnswerToAFoldersCommitIsNoFailure() {
    job(overwrite(1)).build().run();
    AtomicBoolean committing = new AtomicBoolean();
    AtomicBoolean lost = new AtomicBoolean();
    toBucket.meddler =
        bytes -> {
          committing.compareAndSet(false, bytes.contains("\nremoved "));
          return Optional.of("")
              .filter(
                  cut ->
                      committing.get()
                          && bytes.startsWith("HTTP/1.1 200")
                          && !lost.getAndSet(true));
        };
    job(overwrite(2)).build().run();
    assertThat(lost).isTrue();
    assertThat(idsIn(in("s3 folder"))).containsExactly(2L);
  }

  @ParameterizedTest
  @CsvSource({"s3 file, out.json", "s3 delta, 0.json"})
  void aConflictWithAWriteThatFailedIsNotTakenForADestination(String store, String key)
      throws Exception {
    String body = "<Error><Code>ConditionalRequestConflict</Code></Error>";
    toBucket.at(
        "^POST \\S+" + key + "\\?uploadId=",
        1,
        bytes ->
            Optional.of(
                "HTTP/1.1 409 Conflict\r\nConnection: close\r\nContent-Length: "
                    + body.length()
                    + "\r\n\r\n"
                    + body));
    command(0, pipeline(ids(1), mode("ignore", in(store))));
    assertThat(idsIn(in(store))).containsExactly(1L);
  }
}
