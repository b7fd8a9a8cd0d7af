package dev.teckel.internal.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.api.JobBuilder;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RestTest extends Service {
  private static final String LOGIN = "headers: {Authorization: 'Bearer {{secrets.token}}'}";
  private static final byte[] NOTHING = {};

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          records: a.b, next: links.next         | {'links':{'next':'/v?p=2'},'a':{'b':[{'id':1}]}} | {'a':{'b':[{'id':2}]},'links':{'next':null}} | /v?p=2
          records: $.value, next: '@odata.next'  | {'value':[{'id':1}],'@odata.next':'?$f=a b'}     | {'value':[{'id':2}]}                         | /v?$f=a%20b
          records: d, next: c, cursorParam: at   | {'d':[{'id':1}],'c':'a+b&c'}                     | {'d':[{'id':2}],'c':''}                      | /v?q=x%26y&at=a%2Bb%26c
          records: d, next: 'd[-1].id', cursorParam: after, hasMore: m | {'d':[{'id':1}],'m':true}  | {'d':[{'id':2}],'m':false}                   | /v?q=x%26y&after=1
          records: d, pageParam: page, total: n  | {'d':[{'id':1}],'n':2}                           | {'d':[{'id':2}],'n':2}                       | /v?q=x%26y&page=2
          records: d, next: n                    | {'d':[{'id':1}],'n':'/w','total':2}              | {'d':[{'id':2}],'total':3}                   | /w
          records: d, next: n, total: none       | {'d':[{'id':1}],'n':'/w','total':9}              | {'d':[{'id':2}],'total':9}                   | /w
          records: d, pageParam: p               | {'d':[{'id':1},{'id':2}],'error':null}           | {'d':null,'ok':true,'error':0,'errors':[]}   | /v?q=x%26y&p=2
          records: d, next: t, cursorParam: c    | {'d':[{'id':1},{'id':2}],'t':'k'}                | {'resultSizeEstimate':0}                     | /v?q=x%26y&c=k
          records: d, pageParam: p               | {'d':[{'id':1},{'id':2}],'has_more':false}       | {'d':[],'has_more':true}                     | /v?q=x%26y&p=2
          records: d, pageParam: p               | {'d':[{'id':1},{'id':2}],'total_pages':2}        | {'d':[],'total_pages':2}                     | /v?q=x%26y&p=2
          records: d, pageParam: p               | {'d':[{'id':1},{'id':2}],'message':'Listo'}      | {'d':null,'message':'Listo'}                 | /v?q=x%26y&p=2
          records: d, pageParam: p               | {'d':[{'id':1},{'id':2}]}                        | {'d':null,'message':'No more records.'}      | /v?q=x%26y&p=2
          records: d, pageParam: p               | {'d':[{'id':1},{'id':2}]}                        | {'d':null,'code':0,'msg':'Fin'}              | /v?q=x%26y&p=2
          records: d, pageParam: p               | {'d':[{'id':1},{'id':2}]}                        | {'d':[],'message':'Fin'}                     | /v?q=x%26y&p=2
          records: d, next: n                    | {'d':[{'id':1}],'n':'/w','errors':[]}            | {'d':[{'id':2}],'errors':3,'m':{'errors':['x']}} | /w
          records: errors, next: n               | {'errors':[{'id':1}],'n':'/w'}                   | {'errors':[{'id':2}]}                        | /w
          records: d, next: n, errors: ignore    | {'d':[{'id':1}],'n':'/w','errors':['gone']}      | {'d':[{'id':2}]}                             | /w
          offsetParam: skip                      | [{'id':1},{'id':2}]                              | []                                           | /v?q=x%26y&skip=2
          records: d, next: 'l[0].href'          | {'d':[],'l':[{'href':'/w'}]}                     | {'d':[{'id':1},{'id':2}],'l':[]}             | /w
          """)
  void followsEachKindOfPaging(String options, String first, String second, String address)
      throws IOException {
    assertThat(rows(job("rest", pages(first, second) + "/v", options + ", params: {q: x&y}")))
        .isEqualTo("{'id':1} {'id':2}");
    assertThat(asked).hasSize(2).endsWith(address);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void anEmptyPageIsNotTheLastOfThoseThatWereCounted(int start) throws IOException {
    String url = pages("{'d':[{'id':1}],'total_pages':3}", "{'d':[]}", "{'d':[{'id':2}]}", "{}");
    assertThat(rows(job("rest", url, "records: d, pageParam: p, params: {p: " + start + "}")))
        .isEqualTo("{'id':1} {'id':2}");
    assertThat(asked).hasSize(4);
  }

  @Test
  void noContentIsNotTheLastOfThePagesThatWereCounted() {
    byte[] first = "{\"d\":[{}],\"last_page\":3}".getBytes(StandardCharsets.UTF_8);
    String url =
        serve(
            exchange ->
                send(exchange, asked.size() == 1 ? 200 : 204, asked.size() == 1 ? first : NOTHING));
    assertThat(failure(job("rest", url, "records: d, pageParam: p"))).contains("tells of more");
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8, c080",
    "UTF-8, eda080",
    "UTF-16LE, 00d8",
    "UTF-16BE, dc00",
    "UTF-32LE, 00001100",
    "UTF-32BE, 0000d800"
  })
  void aPageIsInTheEncodingOfItsMarkOrIsRefused(Charset encoding, String bad) throws IOException {
    HexFormat hex = HexFormat.of();
    String start = hex.formatHex("\uFEFF[{\"s\":\"é😀".getBytes(encoding));
    String end = hex.formatHex("\"}]".getBytes(encoding));
    String url =
        serve(
            exchange ->
                send(exchange, 200, hex.parseHex(start + (asked.size() == 1 ? bad : "") + end)));
    assertThat(failure(job("rest", url, ""))).startsWith("E-X-DATA");
    assertThat(rows(job("rest", url, ""))).isEqualTo("{'s':'é😀'}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ISO-8859-1", "UTF-16LE"})
  void anEncodingIsNotGuessed(Charset encoding) throws IOException {
    String url = serve(exchange -> send(exchange, 200, "[{\"s\":\"é\"}]".getBytes(encoding)));
    assertThat(failure(job("rest", url, ""))).startsWith("E-X-DATA").contains("`encoding");
    assertThat(rows(job("rest", url, "encoding: " + encoding))).isEqualTo("{'s':'é'}");
  }

  @Test
  void valuesKeepTheirDigitsAndTypesComeFromAllPages() throws IOException {
    String url = pages("[{'n':1,'x':0.12345678901234567891}]", "[{'n':2.5,'s':{'é':[1]}}]", "[]");
    assertThat(rows(job("rest", url, "pageParam: p")))
        .isEqualTo(
            "{'n':1.0,'x':'0.12345678901234567891','s':null} {'n':2.5,'x':null,'s':{'é':[1]}}");
  }

  @Test
  void recordsThatAreScannedInPartsKeepTheirOrderAndTheirNumbers() throws IOException {
    List<String> records =
        IntStream.range(0, 1000)
            .mapToObj(n -> "{'n':" + n + ",'t':'" + "x".repeat(5000) + "'}")
            .toList();
    String page = "[" + String.join(",", records) + "]";

    String typed = "pageParam: p, schema: 'n long, t string'";
    assertThat(failure(job("rest", pages(page, "[{'n':'x'}]", "[]"), typed))).contains("line 1001");
    assertThat(rows(job("rest", pages(page, "[]"), "pageParam: p")))
        .isEqualTo(String.join(" ", records));
  }

  @Test
  void noRecordsAreNoRowsIfTheColumnsAreDeclared() throws IOException {
    assertThat(failure(job("rest", pages("[]"), ""))).contains("it holds no columns");
    assertThat(rows(job("rest", pages("[]"), "schema: id long"))).isEmpty();
  }

  @Test
  void followsLinkHeadersAndKeepsTheLoginFromOtherServers() throws IOException {
    String other = pages("[{'id':3}]");
    String own =
        serve(
            exchange -> {
              boolean first = asked.size() == 1;
              exchange.getResponseHeaders().add("Link", "</9?a=1,2>; title=\"a, b\"; rel=last");
              exchange
                  .getResponseHeaders()
                  .add(
                      "Link",
                      first
                          ? "</0>; rel=\"prev\", </2>; rel=\"next\""
                          : "<" + other + "/3>; rel=next");
              json(exchange, "[{'id':" + asked.size() + "}]");
            });
    assertThat(rows(job("rest", own + "/1", LOGIN))).isEqualTo("{'id':1} {'id':2} {'id':3}");
    assertThat(asked)
        .containsExactly("/1 as Bearer s3cr3t-token", "/2 as Bearer s3cr3t-token", "/3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          records: d               | {'d':[{'id':1}],'next_page':'/2'}     | {}               | page 1 of `URL`: it would be the only page, but `next_page` tells of more
          records: d, next: nxt    | {'d':[{'id':1}],'m':{'hasMore':true}} | {}               | it would be the only page, but `m.hasMore` tells of more
          records: d               | {'d':[{'id':1}],'total_count':7}      | {}               | but `total_count` tells of 7 records
          maxPages: 5              | {'items':[{'id':1}]}                  | {}               | it is no array of records; set `records` to the path of its rows; it has arrays at `items`
          records: d, next: n      | {'d':[{'id':1}],'n':'/2'}             | {'state':'busy'} | page 2 of `URL`: it has nothing at `d`
          records: d, next: n      | {'d':[{'id':1}],'n':'/2'}             | {'d':[{'id':2},  | page 2 of `URL`: it is not valid JSON at line 1
          records: d, next: n      | {'d':[],'n':'/2'}                     | {'d':[],'n':'/2'}| it leads back to an earlier page
          records: d, next: n      | {'d':[{'id':1}],'n':'abc'}            | {}               | name the parameter that takes it in `cursorParam`
          pageParam: p             | [{'id':1}]                            | [{'id':1}]       | it has the same records as an earlier page
          pageParam: p, maxPages: 2| [{'id':1}]                            | [{'id':2}]       | page 2 of `URL`: it is not the last, although `maxPages` is 2
          records: d, pageParam: p, total: n | {'d':[{'id':1}],'n':3}      | {'d':[],'n':3}   | the service tells of more than the 1 records so far
          records: d, pageParam: p | {'d':[{'id':1}]}     | {'ok':false,'d':[]}               | page 2 of `URL`: it tells of a failure, since `ok` is `false`
          records: d, next: n      | {'d':[{'id':1}],'n':'/2'} | {'d':null,'errors':[{'message':'busy'}]} | since `errors[0].message` is `busy`
          records: d, pageParam: p | {'d':[{'id':1}],'message':'Listo'} | {'d':null,'message':'Slow down'} | page 2 of `URL`: it may lack records, since `message` is `Slow down`
          records: d, next: n      | {'d':[{'id':1}],'n':'/2'} | {'d':null,'code':503}        | it may lack records, since `code` is `503`
          records: d               | {'d':[{'id':1}],'errors':[{'message':'late'}]} | {}      | it may lack records, since `errors[0].message` is `late`
          records: d               | {'d':[],'errors':{'rateLimit':'reached'}} | {}           | it may lack records, since `errors.rateLimit` is `reached`
          records: d               | {'error':'invalid_auth'}              | {}               | since `error` is `invalid_auth`
          records: d               | {'d':[],'@odata.nextLink':'/2'}       | {}               | but `@odata.nextLink` tells of more
          records: d               | {'d':[{'id':1}],'offset':'itr/rec1'}  | {}               | but `offset` tells of more
          records: d               | {'d':[{'id':1}],'isLast':false}       | {}               | but `isLast` tells of more
          records: d               | {'d':[{'id':1}],'l':[{'rel':'next'}]} | {}               | but `l[0].rel` tells of more
          records: d, next: 'd[-1].di', cursorParam: c | {'d':[{'id':1}]}  | {}               | it has nothing at `d[-1].di` that fits `next`
          records: d, next: n      | {'d':[{'id':1}],'n':'/2'} | {'d':[{'id':2}],'has_more':true} | it would be the last page, but `has_more` tells of more
          records: d, pageParam: p | {'d':[{'id':2}],'totalElements':2} | {'d':[],'totalElements':2} | it would be the last page, but `totalElements` tells of 2 records, and 1 came
          records: d, pageParam: p | {'d':[{'id':2}],'total':2} | {'d':[]}                    | but `total` tells of 2 records, and 1 came
          records: d, pageParam: p | {'d':[{'id':2}],'total':2} | {'d':[],'total':0}          | but `total` tells of 2 records, and 1 came
          records: d, pageParam: p, hasMore: m | {'d':[{'id':2}],'total':2,'m':false} | {}    | but `total` tells of 2 records, and 1 came
          records: d, pageParam: p | {'d':[{'id':1}],'has_more':true} | {'d':[],'has_more':true} | the service tells of more than the 1 records so far
          records: d, next: m.cursr, cursorParam: c | {'d':[{'id':1}],'m':{'cursor':'k'}} | {} | but `m.cursor` tells of more
          records: d, next: cursor, cursorParam: c  | {'d':[{'id':1}],'m':{'cursor':'k'}} | {} | but `m.cursor` tells of more
          records: d, next: m, cursorParam: c       | {'d':[{'id':1}],'m':{'cursor':'k'}} | {} | but `m.cursor` tells of more
          records: d, next: 'data[-1].id', cursorParam: c | {'d':[{'id':1}]} | {}             | it has nothing at `data[-1].id` that fits `next`
          records: d               | {'d':[1]}                             | {}               | it has a record that is no object
          records: d               | <html>Log in</html>                   | {}               | it is not valid JSON
          """)
  void stopsWhereRowsMayBeMissing(String options, String first, String second, String reason) {
    assertThat(failure(job("rest", pages(first, second), options)))
        .startsWith("E-X-DATA")
        .contains(reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          nextHeader: x-after, cursorParam: body.v.at | /v {'n':1.50,'v':{}}   | /v {'n':1.50,'v':{'at':'a&7'}}
          nextHeader: X-After, cursorParam: at        | /v {'n':1.50,'v':{}}   | /v?at=a%267 {'n':1.50,'v':{}}
          pageParam: body.p, params: {body.p: 0}      | /v {'n':1.50,'v':{},'p':0} | /v {'n':1.50,'v':{},'p':1}
          """)
  void postsABodyThatMayTakeTheParameters(String options, String first, String second)
      throws IOException {
    List<String> posted = new CopyOnWriteArrayList<>();
    String url =
        serve(
            exchange -> {
              String body =
                  new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
              posted.add(
                  String.join(
                      " ",
                      exchange.getRequestMethod(),
                      exchange.getRequestHeaders().getFirst("Content-Type"),
                      exchange.getRequestURI().toString(),
                      body.replace('"', '\'')));
              exchange.getResponseHeaders().add("X-After", asked.size() == 1 ? "a&7" : "");
              json(exchange, asked.size() == 1 ? "[{'id':1}]" : "[]");
            });
    assertThat(rows(job("rest", url + "/v", options + ", body: '{\"n\":1.50,\"v\":{}}'")))
        .isEqualTo("{'id':1}");
    assertThat(posted)
        .containsExactly("POST application/json " + first, "POST application/json " + second);
  }

  @Test
  void aBodyMustHaveRoomForItsParameter() {
    for (String body : List.of("", ", body: '{\"p\": 0}'", ", body: '[]'", ", body: 'a=1'")) {
      assertThat(failure(job("rest", pages("[]"), "pageParam: body.p" + body)))
          .contains("for which its `body` has no place");
    }
    assertThat(asked).isEmpty();
  }

  @Test
  void aRefusalIsTriedAgainOnlyIfItSaysWhen() throws IOException {
    String url =
        serve(
            exchange -> {
              switch (asked.size()) {
                case 1 -> send(exchange, 403, NOTHING);
                case 2 -> send(exchange, 403, NOTHING, "Retry-After", "0");
                default -> json(exchange, "[{'id':1}]");
              }
            });
    assertThat(failure(job("rest", url, ""))).contains("status 403");
    assertThat(rows(job("rest", url, ""))).isEqualTo("{'id':1}");
  }

  @Test
  void aWrongNextDoesNotHideALinkHeader() {
    byte[] page = "[{}]".getBytes(StandardCharsets.UTF_8);
    String url = serve(exchange -> send(exchange, 200, page, "Link", "</2>; rel=next"));
    assertThat(failure(job("rest", url, "next: n"))).contains("the header `Link` tells of more");
  }

  @Test
  void noContentEndsThePagesUnlessMoreWerePromised() throws IOException {
    String url =
        serve(
            exchange -> {
              if (exchange.getRequestURI().getQuery().equals("p=1")) {
                json(exchange, "{'d':[{'id':1}],'total':2,'m':true}");
              } else {
                send(exchange, 204, NOTHING);
              }
            });
    for (String promise : List.of("total: total", "hasMore: m")) {
      assertThat(failure(job("rest", url, "records: d, pageParam: p, " + promise)))
          .contains("more than the 1 records");
    }
    assertThat(failure(job("rest", url, "records: d, pageParam: p"))).contains("of 2 records");
    assertThat(rows(job("rest", url, "records: d, pageParam: p, total: none")))
        .isEqualTo("{'id':1}");
  }

  @Test
  void onePageCanBeSaidToBeAll() throws IOException {
    assertThat(rows(job("rest", pages("{'d':[{'id':1}],'total':99}"), "records: d, next: none")))
        .isEqualTo("{'id':1}");
    String last = pages("{'d':[{'id':1}],'at':null,'asked':{'at':'k'}}");
    assertThat(rows(job("rest", last, "records: d, next: at, cursorParam: c")))
        .isEqualTo("{'id':1}");
    assertThat(rows(job("rest", pages("{'id':1}"), "records: $"))).isEqualTo("{'id':1}");
  }

  @Test
  void aPageIsTriedAgainAndThenFailsTheRun() {
    String url =
        serve(
            exchange -> {
              switch (asked.size()) {
                case 1 -> send(exchange, 429, NOTHING, "Retry-After", "0");
                case 2 -> json(exchange, "[{'id':1}]");
                case 3 -> send(exchange, 503, NOTHING);
                default -> send(exchange, 503, NOTHING, "Retry-After", "3600");
              }
            });
    assertThat(failure(job("rest", url + "?key=k", "pageParam: p")))
        .isEqualTo(
            "E-IO-001 input `t` cannot read page 2 of `URL`: the call was answered with status 503, and was asked to wait 3600 s; ");
    assertThat(asked).hasSize(4);
  }

  @Test
  void aLimitEndsThePaging() throws IOException {
    String url = serve(exchange -> json(exchange, "[{'id':" + asked.size() + "}]"));
    assertThat(
            rows(
                job(
                    "rest",
                    url,
                    "pageParam: p, schema: id long",
                    "limit: {from: t, count: 2}",
                    "error")))
        .isEqualTo("{'id':1} {'id':2}");
    assertThat(asked).hasSize(2);
  }

  @Test
  void aLimitAfterAFilterCountsWhatPasses() throws IOException {
    String url = pages("[{'id':1}]", "[{'id':2}]", "[]");
    String step = "sql: {query: 'SELECT * FROM t WHERE id > 1 LIMIT 1'}";
    assertThat(rows(job("rest", url, "pageParam: p, schema: id long", step, "error")))
        .isEqualTo("{'id':2}");
  }

  @Test
  void theServiceIsAskedOnlyForWhatIsNew() throws IOException {
    String old = "{'id':1,'at':'2025-03-01T10:00:00Z'}";
    String later = "{'id':2,'at':'2025-03-02T10:00:00Z'}";
    JobBuilder job =
        job(
            "rest",
            pages("[" + old + "]", "[" + old + "," + later + "]", "[]"),
            "schema: 'id long, at timestamp', incremental: cursor, cursor: at, sinceParam: since",
            "select: {from: t, columns: [id]}",
            "append");
    rows(job);
    rows(job);
    assertThat(rows(job)).isEqualTo("{'id':1} {'id':2}");
    assertThat(asked)
        .containsExactly(
            "/", "/?since=2025-03-01T10%3A00%3A00Z", "/?since=2025-03-02T10%3A00%3A00Z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          recods: d                 | did you mean `records`
          pageParam: p, next: n     | pages by both `pageParam` and `next`
          cursorParam: c            | has `cursorParam`, but no `next`
          sinceParam: s             | needs `incremental: cursor` and a `schema`
          headers: {Host: example}  | is set by the client
          timeout: soon             | give a whole number of 1 or more
          """)
  void wrongOptionsAreRefusedBeforeAnyCall(String options, String reason) {
    assertThat(failure(job("rest", pages("[]"), options))).startsWith("E-X-FIELD").contains(reason);
    assertThat(asked).isEmpty();
  }

  @Test
  void aRunWithRootsCallsNobody() {
    assertThat(failure(job("rest", pages("[]"), "").root(folder)))
        .contains("outside the allowed folders");
    assertThat(asked).isEmpty();
  }
}
