package dev.teckel.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.model.run.RunResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Checks and enrichment on a backend that leaves fetching and lookups to the defaults. */
class DefaultMethodsTest extends JobFixture {
  @Test
  void aLookupKeepsOrderAndDropsOnlyFailedKeys() throws IOException {
    List<String> keys = new ArrayList<>(List.of("bad", "", "\uFF21", "\uD83D\uDC15", "Z"));
    IntStream.range(0, 40).forEach(key -> keys.add("k" + key * 7 % 40));
    write(
        "t.csv",
        keys.stream().map(key -> "x," + key + "\n").collect(Collectors.joining("", "id,k\n", "")));
    try (LocalServer server =
        new LocalServer(
            exchange -> {
              String query = exchange.getRequestURI().getQuery();
              LocalServer.answer(exchange, query.equals("k=bad") ? 404 : 200, query);
            })) {
      String yaml =
          INPUT
              + "transformation:\n  - {name: e, enrich: {from: t, url: '"
              + server.url()
              + "', keyColumn: k, responseColumn: body, onError: skip}}\n"
              + "output:\n  - {name: e, format: csv, path: out.csv}\n";

      job(yaml).backend(new PlainBackend.Provider(false)).build().run();
    }

    assertThat(read("out.csv").lines())
        .containsExactlyElementsOf(
            keys.stream()
                .skip(1)
                .map(key -> "x," + key + (key.isEmpty() ? "," : ",k=" + key))
                .toList());
  }

  @Test
  void noRowsReplaceNoPartitionAlthoughNothingCountsThem() throws IOException {
    String yaml =
        INPUT
            + "output:\n  - {name: t, format: csv, path: out, mode: overwrite, options: {partitionBy: k, partitionOverwriteMode: dynamic}}\n";

    for (String rows : List.of("id,k\n1,\n", "id,k\n")) {
      write("t.csv", rows);
      job(yaml).backend(new PlainBackend.Provider(false)).build().run();
    }

    assertThat(read("out/k=__HIVE_DEFAULT_PARTITION__/part-00000.csv")).isEqualTo("1\n");
  }

  @Test
  void fetchedRowsHaveInferredTypes() throws IOException {
    write("t.csv", "id,price,ok,day\n1,,true,2024-01-01\n2,2.5,false,2024-01-02\n");
    String yaml =
        INPUT
            + """
        transformation:
          - {name: s, addColumns: {from: t, columns: [{name: pair, expression: "array(id, 7)"}]}}
        output:
          - {name: s, format: json, path: out.json}
        quality:
          - {suite: q, target: s, severity: warn, checks: [{type: schema, types: {id: integer}}, {type: custom, condition: ok}]}
        """;

    RunResult result = job(yaml).backend(new PlainBackend.Provider(false)).build().run();

    assertThat(result.checks().get(0).observedValue())
        .contains("struct<id:long,price:double,ok:boolean,day:string,pair:string>");
    assertThat(result.warnings().get(0).notes())
        .containsExactly("row id=2, price=2.5, ok=false, day='2024-01-02', pair='[2,7]'");
  }
}
