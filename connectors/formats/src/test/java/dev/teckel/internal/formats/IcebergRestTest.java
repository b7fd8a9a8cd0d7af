package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.api.Job;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.RunResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.apache.iceberg.catalog.TableIdentifier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables behind Apache's own REST catalogue. */
class IcebergRestTest extends IcebergFixture {
  private static final String COMMIT = "^POST \\S+/tables/t ";

  private RestServer server;

  @BeforeEach
  void start() throws Exception {
    server = new RestServer(catalog());
  }

  @AfterEach
  void stop() throws Exception {
    server.stop();
  }

  private String rest(String... options) {
    return at("iceberg", server.url(), "table: n.t", String.join(", ", options));
  }

  private static Optional<String> answer(int status, String message) {
    String body =
        "{\"error\":{\"message\":\"%s\",\"type\":\"Refusal\",\"code\":%s}}"
            .formatted(message, status);
    return Optional.of(
        "HTTP/1.1 %s No\r\nConnection: close\r\nContent-Length: %s\r\n\r\n%s"
            .formatted(status, body.length(), body));
  }

  @Test
  void everyWayOfWritingWorks() {
    copy(json(TYPES, ROWS), rest("partitionBy: 'day(at)'"));
    assertThat(rows(rest()).lines()).containsExactlyInAnyOrderElementsOf(ROWS.lines().toList());
    copy(ids(1), mode("overwrite", rest("overwriteSchema: true")), "id", "'text' as at");
    copy(ids(1, 2), mode("overwrite", rest("overwriteSchema: true")));
    copy(
        json("id long, k string", "{'id':2,'k':'b'}"),
        mode("append", rest("upsertKeys: id, mergeSchema: true")));
    assertThat(lines(rest())).containsExactlyInAnyOrder("{'id':1,'k':null}", "{'id':2,'k':'b'}");
    copy(ids(3), at("iceberg", server.url(), "table: a.b.c"));
    assertThat(catalog().tableExists(TableIdentifier.of("a", "b", "c"))).isTrue();
    assertThat(loaded().properties().keySet()).noneMatch(name -> name.startsWith("teckel"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aWriterThatComesFirstIsKept(boolean exists) {
    copy(ids(), exists ? rest() : at("json", "none.json"));
    server.relay.at(
        COMMIT,
        1,
        bytes -> {
          copy(ids(1), mode("append", rest()));
          return Optional.empty();
        });
    copy(ids(2), mode("append", rest()));
    assertThat(idsIn(rest())).containsExactly(1L, 2L);
  }

  @Test
  void aNewTablesFilesLieInTheFolderThatItGets() throws Exception {
    server.stop();
    server = new RestServer(catalog("unique-table-location", "true"));
    copy(ids(1), rest());
    assertThat(loaded().location()).doesNotEndWith("/t");
    assertThat(file(".*parquet")).startsWith(Path.of(loaded().location()));
  }

  @Test
  void aRefusedCommitLeavesNothing() throws IOException {
    copy(ids(1), rest());
    List<String> before = files("lake");
    server.relay.at(COMMIT, 1, bytes -> answer(403, "read only"));
    Job job = job(pipeline(ids(2), mode("append", rest()))).build();
    assertThat(failureOf(job::run))
        .startsWith("E-X-PATH")
        .endsWith("its catalogue fails: Forbidden: read only");
    assertThat(job.result().orElseThrow().publication())
        .isNotEqualTo(RunResult.Publication.INTERRUPTED);
    assertThat(files("lake")).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCommitInDoubtKeepsItsFilesAndIsNotRepeated(boolean arrives) throws IOException {
    copy(ids(1), rest());
    String yaml = pipeline(ids(2), mode("append", rest()));
    AtomicBoolean sent = new AtomicBoolean();
    server.relay.meddler =
        bytes -> {
          if (Pattern.compile(COMMIT).matcher(bytes).find()) {
            sent.set(true);
            return arrives ? Optional.empty() : answer(504, "slow");
          }
          // The answer is lost, and so is that to the question whether it was made.
          return sent.get() && bytes.startsWith("HTTP/") ? answer(501, "down") : Optional.empty();
        };
    Job job = job(yaml).build();
    assertThat(failureOf(job::run)).contains("the commit may have been made");
    assertThat(job.result().orElseThrow().publication())
        .isEqualTo(RunResult.Publication.INTERRUPTED);
    assertThat(files("lake/n/t/data")).hasSize(2);
    server.relay.meddler = bytes -> Optional.empty();
    job(yaml).build().run();
    assertThat(idsIn(rest())).containsExactly(1L, 2L);
  }

  @Test
  void aLoginIsSentAndNeverShown() {
    List<String> seen = new CopyOnWriteArrayList<>();
    server.relay.meddler =
        bytes -> {
          seen.add(bytes);
          return Optional.empty();
        };
    copy(ids(1), rest("credential: 'me:sesame'"));
    assertThat(seen)
        .anyMatch(bytes -> bytes.contains("client_secret=sesame"))
        .anyMatch(bytes -> bytes.contains("Bearer client-credentials-token:sub=me"));

    server.relay.meddler =
        bytes ->
            bytes.contains("Bearer sesame") ? answer(401, "sesame has expired") : Optional.empty();
    TeckelException failure =
        org.junit.jupiter.api.Assertions.assertThrows(
            TeckelException.class, () -> rows(rest("token: sesame")));
    assertThat(failure.diagnostics().toString())
        .contains("*** has expired")
        .doesNotContain("sesame");
    assertThat(failureOf(() -> rows(rest("token: 'env:HOME'")))).contains("starts with `env:`");
  }

  @Test
  void aServerNamesNoClassAndNoOtherServer() throws Exception {
    RestServer other = new RestServer(catalog());
    AtomicBoolean reached = new AtomicBoolean();
    other.relay.meddler =
        bytes -> {
          reached.set(true);
          return Optional.empty();
        };
    server.overrides.putAll(Map.of("uri", other.url(), "metrics-reporter-impl", "no.Such"));
    copy(ids(1), rest("token: sesame"));
    other.stop();
    assertThat(reached).isFalse();
  }

  @Test
  void aCatalogueThatIsDownIsNoMissingTable() throws Exception {
    server.stop();
    assertThat(failureOf(() -> rows(rest("ifMissing: empty, schema: id long"))))
        .startsWith("E-IO-001")
        .contains("Connection refused");
  }
}
