package dev.teckel.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.run.CheckResult;
import dev.teckel.model.run.RunResult;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The messages and results of checks. Their verdicts are conformance cases. */
class QualityTest extends JobFixture {
  private static String suite(String... checks) {
    return COPY
        + "quality:\n  - suite: gate\n    target: t\n    checks:\n"
        + Stream.of(checks).map(check -> "      - " + check + "\n").collect(Collectors.joining());
  }

  @Test
  void aFailureShowsItsPlaceAndFiveRowsWithoutPersonalData() throws IOException {
    write(
        "t.csv",
        "id,email,note\n"
            + IntStream.rangeClosed(1, 8)
                .mapToObj(id -> id + ",a" + id + "@example.com,n\n")
                .collect(Collectors.joining()));
    String yaml =
        suite("{type: custom, condition: id < 3, description: few orders, threshold: 0.5}")
            .replace("path: t.csv,", "path: t.csv, columns: [{name: email, tags: [pii]}],");

    assertThat(failureOf(yaml))
        .hasMessage(
            """
            error[E-QUALITY-001]: asset `t` fails a custom check of suite `gate`: `id < 3` is not true in 6 of 8 rows
              --> p.yaml:10:16
            10 |       - {type: custom, condition: id < 3, description: few orders, threshold: 0.5}
               |                ^^^^^^
               = note: few orders
               = note: 25% of the rows pass, and the threshold is 50%
               = note: row id=3, email=***, note='n'
               = note: row id=4, email=***, note='n'
               = note: row id=5, email=***, note='n'
               = note: row id=6, email=***, note='n'
               = note: row id=7, email=***, note='n'\
            """);
  }

  @Test
  void allFailuresAreReportedTogetherAndEveryCheckHasAResult() throws IOException {
    write("t.csv", "id,parent,seen\n1,1,2024-01-01\n1,9,2024-01-02\n4,,2024-01-03\n");
    Job job =
        job(suite(
                "{type: schema, columns: {required: [name], forbidden: ['par*']}, types: {seen: string}}",
                "{type: uniqueness, columns: [id]}",
                "{type: statistical, column: id, mean: {max: 1}, max: {max: 4}}",
                "{type: volume, rowCount: {between: [5, 9]}}",
                "{type: freshness, column: seen, maxAge: P1D}",
                "{type: referential, column: parent, reference: {asset: t, column: id}}",
                "{type: completeness, column: parent, severity: info}",
                "{type: validity, column: id, range: {min: 1}}"))
            .now(Instant.parse("2024-02-01T00:00:00Z"))
            .build();

    assertThat(failureOf(job).diagnostics())
        .extracting(
            error ->
                error.code().orElseThrow().code()
                    + " "
                    + error.message().replaceFirst(".*`gate`: ", ""))
        .containsExactly(
            "E-QUALITY-001 column `name` is missing; column `parent` is forbidden; column `seen` is date, not string",
            "E-QUALITY-001 `id` repeats in 1 of 3 rows",
            "E-QUALITY-001 the mean of `id` is 2.0, not at most 1",
            "E-QUALITY-001 the row count is 3, not between 5 and 9",
            "E-QUALITY-004 the newest `seen` is 2024-01-03 00:00:00, which is before 2024-01-31T00:00:00Z",
            "E-QUALITY-005 `parent` is not in `t.id` in 1 of 2 rows");
    List<CheckResult> results = job.result().orElseThrow().checks();
    assertThat(results)
        .extracting(result -> result.status().name())
        .containsExactly("FAIL", "FAIL", "FAIL", "FAIL", "FAIL", "FAIL", "WARN", "PASS");
    assertThat(results.get(2).observedValue()).contains(Map.of("mean", 2.0, "max", 4L));
    assertThat(results.get(5))
        .extracting(
            CheckResult::column,
            CheckResult::observedValue,
            CheckResult::failingRows,
            CheckResult::failingPercent)
        .containsExactly(
            Optional.of("parent"), Optional.of(0.5), OptionalLong.of(1), OptionalDouble.of(50));
    assertThat(diagnostics).isEmpty();
  }

  @Test
  void anUnknownColumnDoesNotHideTheSchemaCheckThatExplainsIt() throws IOException {
    write("t.csv", "id\n1\n");
    Job job =
        job(suite(
                "{type: schema, columns: {required: [email]}}",
                "{type: completeness, column: email}"))
            .build();

    assertThat(failureOf(job).diagnostics())
        .extracting(error -> error.code().orElseThrow())
        .containsExactly(ErrorCode.QUALITY, ErrorCode.UNKNOWN_COLUMN);
    assertThat(job.result().orElseThrow().checks())
        .extracting(CheckResult::status)
        .containsExactly(CheckResult.Status.FAIL, CheckResult.Status.ERROR);
  }

  @Test
  void theSuitesAndAssertionsOnOneAssetShareOnePass() throws IOException {
    write("t.csv", "id\n1\n2\n");
    String yaml =
        suite("{type: completeness, column: id}", "{type: uniqueness, columns: [id]}")
            + """
              - {suite: big, target: t, filter: id > 1, checks: [{type: statistical, column: id, min: {min: 2}}]}
            transformation:
              - {name: a, assertion: {from: t, checks: [{rule: id > 0}]}}
            """;
    PlainBackend.Provider provider = new PlainBackend.Provider(true);

    RunResult result = job(yaml).backend(provider).build().run();

    assertThat(result.checks()).hasSize(4);
    assertThat(provider.writes).as("the fetches, each a write, and the output").hasValue(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          email     | a@b.co;a.b+c@x-y.example.com;"a b"@example.com           | a@b;a..b@c.de;a@-b.co;a@b.co x
          uuid      | 0F8FAD5B-d9cb-469f-a165-70867728950e                     | 0f8fad5bd9cb469fa16570867728950e
          url       | ftp://h;https://u@h:1/a?b#c;file:///tmp/x                | http://;http:// h;h/a
          ipv4      | 0.0.0.0;255.255.255.255                                  | 01.2.3.4;1.2.3.256;1.2.3.
          ipv6      | ::;::1;1::;1:2:3:4:5:6:7:8;1::8;1:2:3:4:5:6:7::;::ffff:1.2.3.4 | 1::2::3;1:2:3:4:5:6:7;12345::;1:2:3:4::5:6:7:8;:::
          date      | 2024-02-29;0001-01-01                                    | 1900-02-29;2024-02-29x;24-01-01
          timestamp | 2024-02-29T23:59;2024-03-01 10:30:00.5+01:00             | 2024-02-30T10:00;2024-03-01T24:00;2024-03-01
          phone     | +442079460000;+1 (415) 555-0100                          | 02079460000;+12;+0123456789;+1234567890123456
          """)
  void aFormatTellsGoodValuesFromBad(String format, String good, String bad) throws IOException {
    Function<String, String> row = value -> "\"" + value.replace("\"", "\"\"") + "\"\n";
    List<String> refused = new ArrayList<>(List.of(bad.split(";", -1)));
    refused.add(good.split(";", -1)[0] + "\n");
    write(
        "t.csv",
        Stream.concat(Stream.of(good.split(";", -1)), refused.stream())
            .map(row)
            .collect(Collectors.joining("", "v\n", "")));
    String yaml =
        suite("{type: validity, column: v, format: " + format + ", severity: info, description: x}")
            .replace("inferSchema: true", "sep: ','");

    run(yaml + "    rejects: {path: bad.json, format: json}\n");

    assertThat(read("bad.json").lines())
        .containsExactlyElementsOf(
            refused.stream()
                .map(value -> "{\"v\":\"" + value.replace("\n", "\\n") + "\",\"_reasons\":\"x\"}")
                .toList());
  }
}
