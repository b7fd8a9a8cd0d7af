package dev.teckel.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How the bytes of a response become text. */
class EnrichEncodingTest extends JobFixture {
  @ParameterizedTest
  @CsvSource({"UTF-8, text/plain", "ISO-8859-1, text/plain; charset=latin1", "UTF-16, text/plain"})
  void theHeaderOrAMarkNamesTheEncoding(String encoding, String type) throws IOException {
    try (LocalServer server = answering(encoding, type)) {
      run(pipeline(server));
      assertThat(read("out.csv")).isEqualTo("1,Köln\n");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "text/plain, bytes that are not UTF-8",
    "text/plain; charset=elvish, unknown encoding elvish"
  })
  void noCharacterIsReplaced(String type, String reason) throws IOException {
    try (LocalServer server = answering("ISO-8859-1", type)) {
      assertThat(failureOf(pipeline(server))).hasMessageContaining(reason);
    }
  }

  private static LocalServer answering(String encoding, String type) throws IOException {
    byte[] body = "Köln".getBytes(Charset.forName(encoding));
    return new LocalServer(
        exchange -> {
          exchange.getResponseHeaders().set("Content-Type", type);
          exchange.sendResponseHeaders(200, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
  }

  private String pipeline(LocalServer server) throws IOException {
    write("t.csv", "k\n1\n");
    return INPUT
        + "transformation:\n  - {name: e, enrich: {from: t, url: '"
        + server.url()
        + "', keyColumn: k, responseColumn: body, onError: fail}}\n"
        + "output:\n  - {name: e, format: csv, path: out.csv}\n";
  }
}
