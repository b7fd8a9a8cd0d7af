package dev.teckel.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.plan.host.LibraryFunction;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Steps that have a quicker lowering, each against a spelling that takes the general one. Rows are
 * seeded.
 */
class QuickLoweringsTest extends JobFixture {
  private final Random random = new Random(17);

  @Test
  void aMergeOnPlainKeys() throws IOException {
    write(
        "t.csv",
        table("k,v", 200, i -> orNull(random.nextInt(60)) + "," + orNull(random.nextInt(9))));
    write("u.csv", table("k,v", 60, i -> orNull(30 + i) + "," + orNull(random.nextInt(9))));
    String merge =
        """
        {name: r, merge: {target: t, source: u, on: ["%s = u.k"],
          whenMatched: [{action: delete, condition: "u.v < 2"}, {action: update, condition: "t.v / u.v > 1", star: true}],
          whenNotMatched: [{action: insert, condition: "u.v > 3", star: true}],
          whenNotMatchedBySource: [{action: delete, condition: "v = 1"}, {action: update, set: {v: "v + 100"}}]}}
        """;

    assertThat(lines(merge.formatted("t.k")))
        .hasSizeGreaterThan(150)
        .containsExactlyInAnyOrderElementsOf(lines(merge.formatted("greatest(t.k, t.k)")));
  }

  @Test
  void aPivotOfManyValues() throws IOException {
    write(
        "t.csv",
        table(
            "g,p,v",
            3000,
            i -> orNull(random.nextInt(9)) + "," + orNull(random.nextInt(320)) + "," + orNull(i)));
    List<String> values =
        IntStream.range(0, 300).mapToObj(i -> i == 77 ? "null" : i == 78 ? "01" : "" + i).toList();
    String pivot =
        "{name: r, pivot: {from: t, groupBy: [g], pivotColumn: p, values: [\"%s\"], agg: [max(v) as m, count(v) as n]}}"
            .formatted(String.join("\", \"", values));
    String sums =
        values.stream()
            .map(value -> value.equals("null") ? "p IS NULL" : "p = " + Integer.parseInt(value))
            .map(
                test ->
                    "max(v) FILTER (WHERE %1$s) as m%2$s, count(v) FILTER (WHERE %1$s) as n%2$s"
                        .formatted(test, random.nextInt(Integer.MAX_VALUE)))
            .collect(Collectors.joining(", "));

    assertThat(lines(pivot))
        .hasSize(10)
        .containsExactlyInAnyOrderElementsOf(
            lines("{name: r, group: {from: t, by: [g], agg: [" + sums + "]}}"));
  }

  @Test
  void aSplitAtPlainText() throws IOException {
    write("t.csv", table("id,s", 300, i -> i + ",\"" + text("a|.é", random.nextInt(7)) + "\""));
    String select =
        "{name: r, select: {from: t, columns: ['split(s, ''%1$s'') as p', 'split(s, ''%1$s'', 2) as q']}}";
    for (String pattern : List.of("a", "\\|", "\\.é", "aa")) {
      assertThat(lines(select.formatted(pattern)))
          .hasSize(300)
          .isEqualTo(lines(select.formatted("(?:" + pattern + ")")));
    }
  }

  @Test
  void bitsAtAConstantDistance() throws IOException {
    List<Long> edges = List.of(Long.MIN_VALUE, Long.MAX_VALUE, -1L, 0L, 1L << 31, -(1L << 31));
    write(
        "t.csv",
        table("zero,n", 200, i -> "0," + (i < 6 ? edges.get(i) : random.nextLong() >> (i % 64))));
    List<String> calls = new ArrayList<>();
    for (String number : List.of("n", "try_cast(n AS int)", "try_cast(n AS byte)")) {
      for (int by : List.of(1, 2, 3, 7, 30, 31, 32, 61, 62, 63)) {
        for (String name : List.of("shiftleft", "shiftright", "shiftrightunsigned", "bit_get")) {
          if (!name.equals("bit_get") || by < 8 || number.equals("n")) {
            calls.add("'" + name + "(" + number + ", " + by + " + ZERO) as c" + calls.size() + "'");
          }
        }
      }
    }
    String select = "{name: r, select: {from: t, columns: [" + String.join(", ", calls) + "]}}";

    assertThat(lines(select.replace(" + ZERO", ""))).hasSize(200).isEqualTo(lines(select));
  }

  @Test
  void functionsThatDuckDbHasForSomeValues() throws IOException {
    List<List<String>> rows = new ArrayList<>();
    for (int i = 0; i < 600; i++) {
      String letters = List.of("aF09", "%%2aC3", "%20+~*é/_").get(i % 3);
      rows.add(
          List.of(
              text(letters, random.nextInt(7)),
              text(letters, random.nextInt(7)),
              Long.toString(random.nextLong() >> (i % 64))));
    }
    write("t.csv", table("a,b,n", 600, i -> "\"" + String.join("\",\"", rows.get(i)) + "\""));
    Map<String, Function<List<String>, Optional<String>>> calls =
        Map.of(
            "bin(n)", row -> LibraryFunction.BIN.apply(row.subList(2, 3)),
            "sha1(a)", row -> LibraryFunction.SHA1.apply(List.of(hex(row.get(0)))),
            "base64(unhex(a))", LibraryFunction.UNHEX::apply,
            "levenshtein(a, b)", LibraryFunction.LEVENSHTEIN::apply,
            "url_encode(a)", LibraryFunction.URL_ENCODE::apply,
            "try_url_decode(a)", LibraryFunction.URL_DECODE::apply);

    for (var call : calls.entrySet()) {
      String shown = "coalesce(''x'' || hex(CAST(" + call.getKey() + " AS string)), ''none'') as c";
      assertThat(lines("{name: r, select: {from: t, columns: ['" + shown + "']}}"))
          .as(call.getKey())
          .isEqualTo(
              rows.stream()
                  .map(row -> call.getValue().apply(row).map(s -> "x" + hex(s)).orElse("none"))
                  .toList());
    }
  }

  @Test
  void usualUrlsHaveThePartsThatJavaFinds() throws IOException {
    List<String> urls =
        Stream.generate(
                () ->
                    (random.nextInt(9) == 0 ? "htt:/" : "https://")
                        + text("aaaabbZ1.-", 1 + random.nextInt(5))
                        + text("::8080@", random.nextInt(4) / 3 * 3)
                        + text("//?#", random.nextInt(2))
                        + text("aaaa///??#=&%41:~ [é", random.nextInt(6)))
            .limit(1500)
            .toList();
    write("t.csv", table("a", urls.size(), urls::get));
    for (String part : List.of("PROTOCOL", "HOST", "PATH", "QUERY")) {
      String shown = "coalesce(''x'' || try_parse_url(a, ''" + part + "''), ''none'') as c";
      assertThat(lines("{name: r, select: {from: t, columns: ['" + shown + "']}}"))
          .as(part)
          .isEqualTo(
              urls.stream()
                  .map(
                      url ->
                          LibraryFunction.PARSE_URL
                              .apply(List.of(url, part))
                              .map(s -> "x" + s)
                              .orElse("none"))
                  .toList());
    }
  }

  private static String hex(String text) {
    return HexFormat.of().withUpperCase().formatHex(text.getBytes(StandardCharsets.UTF_8));
  }

  private String text(String letters, int length) {
    return random
        .ints(length, 0, letters.length())
        .mapToObj(i -> letters.substring(i, i + 1))
        .collect(Collectors.joining());
  }

  private String orNull(int value) {
    return random.nextInt(12) == 0 ? "" : Integer.toString(value);
  }

  private static String table(String header, int rows, IntFunction<String> row) {
    return IntStream.range(0, rows)
        .mapToObj(row)
        .collect(Collectors.joining("\n", header + "\n", "\n"));
  }

  /** The rows of the step {@code r}, without their header. */
  private List<String> lines(String step) throws IOException {
    String second =
        step.contains("source: u")
            ? "  - {name: u, format: csv, path: u.csv, options: {header: true, inferSchema: true}}\n"
            : "";
    run(
        INPUT
            + second
            + "transformation: ["
            + step.replace('\n', ' ')
            + "]\noutput: [{name: r, format: csv, path: out.csv, mode: overwrite, options: {header: true}}]\n");
    return read("out.csv").lines().skip(1).toList();
  }
}
