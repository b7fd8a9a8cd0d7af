package dev.teckel.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.RunResult;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Enrichment on the embedded engine, against a real server. */
class EnrichTest extends JobFixture {
  private static String pipeline(String url, String fields) {
    return INPUT
        + "transformation:\n  - {name: e, enrich: {from: t, url: '"
        + url
        + "', keyColumn: k, responseColumn: body, "
        + fields
        + "}}\n"
        + "output:\n  - {name: e, format: csv, path: out.csv, mode: overwrite}\n";
  }

  private static LocalServer echo() throws IOException {
    return new LocalServer(
        exchange -> LocalServer.answer(exchange, 200, exchange.getRequestURI().getPath()));
  }

  @Test
  void eachDistinctKeyIsCalledOnceAndRowsKeepTheirOrder() throws IOException {
    write("t.csv", "id,k\n1,b\n2,å /?&#\n3,\n4,b\n5,..\n");
    try (LocalServer server = echo()) {
      RunResult result = run(pipeline(server.url() + "/v/${k}", ""));

      assertThat(read("out.csv"))
          .isEqualTo("1,b,/v/b\n2,å /?&#,/v/å /?&#\n3,,\n4,b,/v/b\n5,..,/v/..\n");
      assertThat(server.requests)
          .containsExactlyInAnyOrder("GET /v/b", "GET /v/%C3%A5%20%2F%3F%26%23", "GET /v/%2E%2E");
      assertThat(result.warnings())
          .extracting(Diagnostic::message)
          .containsExactly("asset `e` sends its keys and headers over plain `http`");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /u              | GET  | 7   | GET /u?k=7
          /u?v=1#top      | GET  | a b | GET /u?v=1&k=a%20b
          /u/${keyColumn} | POST | 7   | POST /u/7
          /u              | POST | 7   | POST /u {"k":7}
          /u              | PUT  | a\\b | PUT /u {"k":"a\\\\b"}
          """)
  void theKeyTravelsInTheAddressOrTheBody(String path, String method, String key, String request)
      throws IOException {
    write("t.csv", "k\n" + key + "\n");
    try (LocalServer server = echo()) {
      run(pipeline(server.url() + path, "method: " + method));

      assertThat(server.requests).containsExactly(request);
    }
  }

  @Test
  void aServerThatIsSlowAndThenFailsIsTriedUntilItRecovers() throws IOException {
    write("t.csv", "k\n1\n");
    AtomicInteger attempts = new AtomicInteger();
    try (LocalServer server =
        new LocalServer(
            exchange -> {
              switch (attempts.incrementAndGet()) {
                case 1 -> exchange.sendResponseHeaders(200, 100);
                case 2 -> LocalServer.answer(exchange, 503, "busy");
                case 3 -> {
                  exchange.getResponseHeaders().add("Retry-After", "0");
                  LocalServer.answer(exchange, 429, "");
                }
                default ->
                    LocalServer.answer(
                        exchange, 200, exchange.getRequestHeaders().getFirst("X-Token"));
              }
            })) {
      run(
          pipeline(
              server.url(),
              "timeout: 1000, maxRetries: 5, onError: fail, headers: {X-Token: abc}"));

      assertThat(read("out.csv")).isEqualTo("1,abc\n");
      assertThat(attempts).hasValueGreaterThanOrEqualTo(4);
    }
  }

  @Test
  void aServerThatKeepsAskingForFewerCallsFailsTheRun() throws IOException {
    write("t.csv", "k\n1\n");
    try (LocalServer server = new LocalServer(exchange -> LocalServer.answer(exchange, 429, ""))) {
      assertThatThrownBy(() -> run(pipeline(server.url(), "maxRetries: 1")))
          .hasMessageContainingAll("E-X-ENRICH", "status 429, in the last of 2 attempts");
      assertThat(server.requests).hasSize(2);
    }
  }

  @Test
  void aFailedCallGivesNullOrDropsItsRows() throws IOException {
    write("t.csv", "id,k\n1,good\n2,bad\n3,\n");
    try (LocalServer server =
        new LocalServer(
            exchange ->
                LocalServer.answer(
                    exchange,
                    exchange.getRequestURI().getQuery().equals("k=bad") ? 404 : 200,
                    "ok"))) {
      run(pipeline(server.url(), ""));
      assertThat(read("out.csv")).isEqualTo("1,good,ok\n2,bad,\n3,,\n");

      Diagnostic warning = run(pipeline(server.url(), "onError: skip")).warnings().get(1);
      assertThat(read("out.csv")).isEqualTo("1,good,ok\n3,,\n");
      assertThat(warning.message())
          .isEqualTo("asset `e` got no response for 1 of 2 keys, whose rows are dropped");
      assertThat(warning.notes())
          .containsExactly("the call to 127.0.0.1 for k 'bad' was answered with status 404");
      assertThat(server.requests).hasSize(4);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          500 |             |       | 2 | was answered with status 500, in the last of 2 attempts
          404 |             |       | 1 | was answered with status 404
          503 | Retry-After | 3600  | 1 | was answered with status 503, and was asked to wait 3600 s
          302 | Location    | /loop | 6 | was redirected more than 5 times
          200 |             |       | 1 | was answered with more than 4 MiB, the limit
          """)
  void aCallFailsWithItsReason(int status, String header, String value, int requests, String reason)
      throws IOException {
    write("t.csv", "k\n1\n");
    try (LocalServer server =
        new LocalServer(
            exchange -> {
              if (header != null) {
                exchange.getResponseHeaders().add(header, value);
              }
              LocalServer.answer(exchange, status, status == 200 ? "x".repeat((4 << 20) + 1) : "");
            })) {
      TeckelException failure = failureOf(pipeline(server.url(), "onError: fail, maxRetries: 1"));

      assertThat(headlines(failure))
          .containsExactly(
              "error[E-X-ENRICH]: asset `e` cannot be enriched: the call to 127.0.0.1 for k '1' "
                  + reason);
      assertThat(server.requests).hasSize(requests);
      assertThat(folder.resolve("out.csv")).doesNotExist();
    }
  }

  @Test
  void aRedirectIsFollowedOnTheSameServerOnly() throws IOException {
    write("t.csv", "k\nnear\nfar\n");
    try (LocalServer other = echo();
        LocalServer server =
            new LocalServer(
                exchange -> {
                  String path = exchange.getRequestURI().getPath();
                  exchange
                      .getResponseHeaders()
                      .add("Location", path.equals("/far") ? other.url() + "/moved" : "/moved");
                  LocalServer.answer(exchange, path.equals("/moved") ? 200 : 307, "found");
                })) {
      run(pipeline(server.url() + "/${k}", ""));

      assertThat(read("out.csv")).isEqualTo("near,found\nfar,\n");
      assertThat(other.requests).isEmpty();
    }
  }

  @Test
  void eightCallsAreUnderWayAtOnceAndCancellingEndsThem() throws IOException {
    write("t.csv", keys(30));
    CountDownLatch arrived = new CountDownLatch(8);
    try (LocalServer server = new LocalServer(neverAnswered -> arrived.countDown())) {
      Job job = job(pipeline(server.url(), "timeout: 600000")).build();
      CompletableFuture<TeckelException> failure =
          CompletableFuture.supplyAsync(() -> failureOf(job));
      await(arrived);

      job.cancel();

      assertThat(failure.join()).hasMessage("error[E-X-CANCELLED]: the run was cancelled");
      assertThat(server.requests).hasSize(8);
    }
  }

  @Test
  void nothingIsCalledForTooManyKeysAFailedAssertionOrAPlan() throws IOException {
    write("t.csv", keys(100_001));
    try (LocalServer server = echo()) {
      String yaml = pipeline(server.url(), "");
      String gated =
          yaml.replace(
              "output:",
              "  - {name: gate, assertion: {from: t, checks: [{rule: k > 5}]}}\noutput:");

      assertThat(headlines(failureOf(yaml)))
          .containsExactly(
              "error[E-X-LIMIT]: asset `e` would take the run past 100000 calls, the limit");
      assertThat(headlines(failureOf(gated)))
          .containsExactly(
              "error[E-QUALITY-001]: assertion `gate` fails on asset `t`: `k > 5` is not true in 6 of 100001 rows");
      assertThat(job(yaml).build().explainSql()).startsWith("-- e -> out.csv\n").contains("SELECT");
      assertThat(server.requests).isEmpty();
    }
  }

  @Test
  void aValueCannotAddAHeader() throws IOException {
    try (LocalServer server = echo()) {
      Job job =
          job(pipeline(server.url(), "headers: {X-Token: '${TOKEN}'}"))
              .variables(Map.of("TOKEN", "a\r\nX-Other: b"))
              .build();

      assertThat(headlines(failureOf(job)))
          .containsExactly(
              "error[E-X-FIELD]: header `X-Token` of asset `e` holds a line break, or another character that is not printable ASCII");
    }
  }

  private static String keys(int count) {
    return IntStream.range(0, count)
        .mapToObj(Integer::toString)
        .collect(Collectors.joining("\n", "k\n", "\n"));
  }
}
