package dev.teckel.internal.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.api.JobBuilder;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebFilesTest extends Service {
  private static final byte[] CSV = "id\n1\n2\n".getBytes(StandardCharsets.UTF_8);
  private static final String TYPED = "header: true, inferSchema: true";
  private static final String ROWS = "{'id':1} {'id':2}";

  @Test
  void aLoginGoesOnlyToItsOwnServer() throws IOException {
    String store = serve(exchange -> send(exchange, 200, CSV));
    String front =
        serve(
            exchange ->
                send(
                    exchange,
                    302,
                    new byte[0],
                    "Location",
                    asked.size() == 1 ? "b.csv" : store + "/c"));
    assertThat(rows(job("csv", front.replace("//", "//me:p%40ss@") + "/a.csv", TYPED)))
        .isEqualTo(ROWS);
    assertThat(asked)
        .containsExactly("/a.csv as Basic bWU6cEBzcw==", "/b.csv as Basic bWU6cEBzcw==", "/c");
  }

  @Test
  void aUserAloneHasAnEmptyPassword() throws IOException {
    rows(job("csv", serve(exchange -> send(exchange, 200, CSV)).replace("//", "//key@"), TYPED));
    assertThat(asked).containsExactly("/ as Basic a2V5Og==");
  }

  @Test
  void packedFilesAreReadAsLocalOnesAre() throws IOException {
    ByteArrayOutputStream gzip = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(gzip)) {
      out.write(CSV);
    }
    ByteArrayOutputStream zip = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(zip)) {
      out.putNextEntry(new ZipEntry("in/a.csv"));
      out.write(CSV);
    }
    String url =
        serve(
            exchange -> {
              String path = exchange.getRequestURI().getPath();
              String coding = path.startsWith("/coded") ? "gzip" : "identity";
              send(
                  exchange,
                  200,
                  (path.endsWith(".zip") ? zip : gzip).toByteArray(),
                  "Content-Encoding",
                  coding);
            });
    for (String path :
        List.of("/a.csv.gz?v=1.2", "/coded.csv", "/coded.csv.gz", "/a.zip/in/*.csv")) {
      assertThat(rows(job("csv", url + path, TYPED))).as(path).isEqualTo(ROWS);
    }
    assertThat(asked).hasSize(4);
  }

  @Test
  void aBodyThatBreaksOffIsFetchedAgainOrFails() throws IOException {
    String url =
        serve(
            exchange -> {
              exchange.sendResponseHeaders(200, CSV.length);
              exchange
                  .getResponseBody()
                  .write(CSV, 0, asked.size() < 3 ? CSV.length - 2 : CSV.length);
              exchange.getResponseBody().flush();
            });
    assertThat(
            failure(job("csv", url + "/a.csv?token=t", TYPED + ", maxRetries: 0, timeout: 1000")))
        .startsWith("E-IO-001 input `t` cannot read `URL/a.csv`: the call ");
    assertThat(rows(job("csv", url + "/a.csv", TYPED + ", timeout: 1000"))).isEqualTo(ROWS);
  }

  @Test
  void aBodyThatEndsWithinAChunkIsNotTheFile() {
    String url =
        serve(
            exchange -> {
              exchange.sendResponseHeaders(200, 0);
              exchange.getResponseBody().write(CSV);
              exchange.getResponseBody().flush();
              // The server hangs up at this, where closing would end the body in good order.
              exchange.setStreams(
                  null,
                  new FilterOutputStream(OutputStream.nullOutputStream()) {
                    @Override
                    public void close() throws IOException {
                      throw new IOException("cut");
                    }
                  });
            });
    assertThat(failure(job("csv", url, TYPED + ", maxRetries: 0")))
        .contains("broke off")
        .doesNotContain("Exception");
  }

  @Test
  void noHeaderIsDroppedInSilence() {
    assertThat(failure(job("csv", pages("id"), "headers: {Origin: here}")))
        .contains("cannot have the header `Origin`");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          200 | text/plain       | <!DOCTYPE html><html>Log in</html> | it is a web page
          200 | text/html        | <!-- sso --><form>Log in</form>    | it is a web page
          200 | application/json | {}                                 | it is JSON
          202 | text/plain       | Being prepared                     | status 202
          206 | text/csv         | id                                 | status 206
          """)
  void anotherAnswerIsNotTheFile(int status, String type, String body, String reason) {
    byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
    String url = serve(exchange -> send(exchange, status, bytes, "Content-Type", type));
    assertThat(failure(job("csv", url, TYPED))).contains(reason);
  }

  @Test
  void aWrongContentTypeAloneStopsNothing() throws IOException {
    String url = serve(exchange -> send(exchange, 200, CSV, "Content-Type", "text/html"));
    assertThat(rows(job("csv", url, TYPED))).isEqualTo(ROWS);
  }

  @Test
  void aSecretAmongTheParametersIsNotStored() throws IOException {
    String url = serve(exchange -> send(exchange, 200, CSV));
    String options =
        TYPED + ", incremental: files, fileColumn: f, params: {appid: '{{secrets.token}}'}";
    rows(job("csv", url + "/a.csv", options, "where: {from: t, filter: id > 0}", "append"));
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)).doesNotContain("s3cr3t");
      }
    }
  }

  @Test
  void aMissingFileIsAnErrorUnlessItMayBe() throws IOException {
    String url = serve(exchange -> send(exchange, 404, CSV));
    assertThat(failure(job("csv", url, TYPED))).startsWith("E-IO-001").contains("status 404");
    assertThat(rows(job("csv", url, "schema: id long, ifMissing: empty"))).isEmpty();
  }

  @Test
  void theSameContentIsNothingNew() throws IOException {
    String url = serve(exchange -> send(exchange, 200, CSV));
    JobBuilder job =
        job(
            "csv",
            url + "/a.csv",
            TYPED + ", incremental: files",
            "where: {from: t, filter: id > 0}",
            "append");
    rows(job);
    assertThat(rows(job)).isEqualTo(ROWS);
  }

  @Test
  void anotherQueryIsAnotherFile() throws IOException {
    String url =
        serve(
            exchange ->
                send(exchange, 200, ("id\n" + asked.size()).getBytes(StandardCharsets.UTF_8)));
    String options = TYPED + ", incremental: files, params: {day: ";
    rows(job("csv", url, options + "1}", "where: {from: t, filter: id > 0}", "append"));
    assertThat(rows(job("csv", url, options + "2}", "where: {from: t, filter: id > 0}", "append")))
        .isEqualTo(ROWS);
  }

  @Test
  void aRunWithRootsCallsNobody() {
    assertThat(failure(job("csv", pages(""), "").root(folder)))
        .contains("outside the allowed folders");
    assertThat(asked).isEmpty();
  }
}
