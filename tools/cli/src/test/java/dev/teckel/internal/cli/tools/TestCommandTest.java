package dev.teckel.internal.cli.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.cli.Call;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;

class TestCommandTest {
  private static final String COPY = "{name: s, select: {from: t, columns: [\"*\"]}}";

  private Project project;

  @BeforeEach
  void makeProject(@TempDir Path folder) {
    project = Project.in(folder).withSteps(COPY);
  }

  private Call test(String body) {
    return project.with("p.test.yaml", "pipeline: p.yaml\n" + body).call("test");
  }

  private void assertPasses(String body) {
    Call call = test(body);
    assertThat(call.status()).as(call.out() + call.err()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      {key: id, rows: [{id: 1, amount: 0}, {id: 2, amount: 5}, {id: 3, amount: 12}]} | s[id=1].amount: expected 0, got 30
      {key: id, rows: [{id: 1}, {id: 2}, {id: 4}]}                    | s[id=4]: expected one row, got none;s[id=3]: unexpected row {id: 3}
      {key: city, rows: [{city: Oslo}, {city: Lima}]}                 | s[city=Oslo]: expected one row, got 2
      [{city: Oslo}, {city: Lima}]                                    | s: unexpected row {city: 'Oslo'}
      [{id: 1, city: Oslo}, {id: 2}, {id: 3, city: Oslo}]             | s: missing row {id: 2, city: NULL};s: unexpected row {id: 2, city: 'Lima'}
      {ordered: true, rows: [{id: 1}, {id: 3}, {id: 2}]}              | s[row 2]: the rows are right but their order is not: expected {id: 3}, got {id: 2}
      {ordered: true, rows: [{id: 1}, {id: 2}, {id: x}]}              | s[row 3].id: expected 'x' (which is no long), got 3
      {ordered: true, rows: [{id: 1}, {id: 2}, {id: 3.4}]}            | s[row 3].id: expected 3.4, got 3
      """)
  void aFailureNamesEachDifference(String expected, String differences) {
    assertThat(test("expect: {s: " + expected + "}"))
        .isEqualTo(
            new Call(
                1,
                "FAIL   p.test.yaml: p\n       "
                    + differences.replace(";", "\n       ")
                    + "\n0 passed, 1 failed\n",
                ""));
  }

  @Test
  void valuesOfEveryTypeAreGivenAndCompared() {
    String schema =
        "d decimal(6,2), f float, x double, b boolean, day date, at timestamp, ntz timestamp_ntz, bin binary, text string, "
            + "list array<string>, m map<string,long>, st struct<`a b`: date, n: long, at: timestamp>, v variant";
    String given =
        "given: {t: {schema: '"
            + schema
            + "', rows: [{d: 7.2, f: 0.1, x: 0.30000000000000004, b: true, day: 2025-03-01, at: 2025-03-01 06:00:00.5, ntz: 2025-03-01,"
            + " bin: /w==, text: 1.50, list: [007, null, '${X}'], m: {k: 1}, st: {a b: 2025-03-01, at: 2025-03-01}, v: {a: [1, x]}}, {}]}}\n";
    String row =
        "{d: 7.20, f: 0.1, x: 0.3, b: TRUE, day: 2025-03-01, at: '2025-03-01T07:00:00.500+01:00', ntz: 2025-03-01T00:00,"
            + " bin: /w==, text: '1.50', list: ['007', ~, '${X}'], m: {k: 1.0}, st: {a b: 2025-03-01, n: null, at: 2025-03-01 00:00:00}, v: {a: [1, x]}}";
    assertPasses(given + "expect: {s: [{}, " + row + "]}");
    assertThat(
            test(given
                    + "expect: {s: {key: d, rows: [{}, "
                    + row.replace("[1, x]", "['1', x]").replace("0.3,", "0.3000001,")
                    + "]}}")
                .out())
        .contains(
            "s[d=7.2].x: expected 0.3000001, got 0.30000000000000004\n",
            "s[d=7.2].v: expected {a: ['1', 'x']}, got {a: [1, 'x']}\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      csv, options: {header: true}                      | string string string
      csv, options: {inferSchema: true}                 | double date string
      json                                              | double string string
      jdbc, options: {dbtable: t}                       | double date string
      csv, options: {schema: "n float, day string, code long"} | float string long
      """)
  void givenRowsHaveTheTypesThatTheInputWouldGive(String input, String types) {
    project.with(
        "p.yaml",
        "version: \"3.0\"\ninput: [{name: t, path: 'jdbc:sqlite:absent', format: "
            + input
            + "}]\n"
            + "transformation: [{name: s, select: {from: t, columns: [\"concat_ws(' ', typeof(n), typeof(day), typeof(code)) as types\"]}}]\n"
            + "output: [{name: s, format: json, path: out.json}]");
    String code = input.contains("schema:") ? "7" : "007";
    String expect = "\nexpect: {s: [{types: " + types + "}, {types: " + types + "}]}";
    assertPasses("given: {t: [{n: 1, day: 2025-03-01, code: " + code + "}, {n: 2.5}]}" + expect);
    assertPasses("given: {t: {csv: \"n,day,code\\n1,2025-03-01," + code + "\\n2.5,,\"}}" + expect);
  }

  @Test
  void filesLieBesideTheTestAndAreReadAsTheInputIs() {
    project
        .with("tests/sample.csv", "id;price\n1;2,5\n")
        .with("tests/wanted.json", "{\"id\": 1, \"price\": 2.5}")
        .with(
            "tests/a.test.yaml",
            """
        pipeline: ../p.yaml
        given: {t: {file: sample.csv}}
        expect: {s: {file: wanted.json}}
        """);
    assertThat(project.call("test"))
        .isEqualTo(new Call(0, "pass   tests/a.test.yaml: a\n1 passed\n", ""));
  }

  @Test
  void aTestHasNoEffectsAndItsOwnClockAndVariables() {
    project
        .withSteps(
            "{name: asked, enrich: {from: t, url: \"https://127.0.0.1:1/${id}\", keyColumn: id, responseColumn: body, headers: {Key: \"{{secrets.key}}\"}}}",
            "{name: gate, assertion: {from: asked, checks: [{column: body, rule: not_null}], onFailure: drop, rejects: {path: bad.csv, format: csv}}}",
            "{name: s, select: {from: gate, columns: [body, current_date() as today, \"'${WHO}' as who\"]}}")
        .with(
            "more.yaml",
            "secrets: {keys: {key: {key: key}}}\nhooks: {preExecution: [{name: h, command: touch ran}]}\nconfig: {notifications: {onSuccess: [{channel: file, path: told}]}}")
        .with(
            "p.test.yaml",
            """
            pipeline: [p.yaml, more.yaml]
            now: 2020-02-29
            vars: {WHO: all}
            tests:
              - {name: given, vars: {WHO: me}, given: {asked: [{body: a}, {}]}, expect: {s: [{body: a, today: 2020-02-29, who: me}]}}
              - {name: not given, expect: {s: []}}
            """);
    Call call = project.call("test");
    assertThat(call.out())
        .contains(
            "pass   p.test.yaml: given\n",
            "asset `asked` makes HTTP calls, and a test uses no network")
        .endsWith("1 passed, 1 invalid\n");
    assertThat(call.status()).isEqualTo(2);
    assertThat(project.files()).containsExactly("more.yaml", "p.test.yaml", "p.yaml", "t.csv");
  }

  @Test
  void anErrorMustOccurAndHaveTheCode() {
    project.withSteps(
        "{name: gate, assertion: {from: t, checks: [{column: id, rule: unique}]}}",
        "{name: s, select: {from: gate, columns: [1 / id as x]}}");
    assertPasses("given: {t: [{id: 1}, {id: 1}]}\nerror: E-QUALITY-001");
    assertPasses("given: {gate: [{id: 0}]}\nerror: E-X-ARITHMETIC");
    assertThat(test("given: {gate: [{id: 1}, {id: 1}]}\nerror: E-QUALITY-001").out())
        .contains("expected the error E-QUALITY-001, but there was none");
    assertThat(test("given: {t: [{id: 0}]}\nerror: E-QUALITY-001").out())
        .contains("but got:\n       error[E-X-ARITHMETIC]");
    assertThat(test("given: {t: [{id: 1}, {id: 1}]}\nexpect: {s: [{x: 1}, {x: 1}]}").out())
        .startsWith("FAIL")
        .contains("error[E-QUALITY-001]");
  }

  @Test
  void aMessageTellsOneErrorFromAnotherWithItsCode() {
    project.withSteps(
        "{name: s, assertion: {from: t, checks: [{column: id, rule: unique}, {rule: id > 0}]}}");
    String expected = "error: E-QUALITY-001\nmessage: '`id` repeats'\n";
    assertPasses(expected + "given: {t: [{id: 1}, {id: 1}]}");
    assertThat(test(expected + "given: {t: [{id: 0}]}").out())
        .contains("expected the error E-QUALITY-001 with \"`id` repeats\", but got:");
  }

  @Test
  void aColumnThatIsNotListedMustStillBeComputable() {
    project.withSteps("{name: s, select: {from: t, columns: [id, 1 / id as x]}}");
    assertThat(test("given: {t: [{id: 0}]}\nexpect: {s: [{id: 0}]}").out())
        .contains("error[E-X-ARITHMETIC]");
  }

  @Test
  void aCentCountsInALargeDouble() {
    assertThat(test("given: {t: [{x: 25000000.01}]}\nexpect: {s: [{x: 25000000}]}").status())
        .isEqualTo(1);
    assertPasses("given: {t: [{x: 25000000.010000004}]}\nexpect: {s: [{x: 25000000.01}]}");
  }

  @Test
  void sharedRowsNeedNotServeEveryTestAndASharedErrorIsShownOnce() {
    project.withSteps(COPY, "{name: u, select: {from: t, columns: [nope]}}");
    String out =
        test("given: {s: [{id: 1}]}\ntests: [{expect: {u: []}}, {expect: {u: [{id: 1}]}}]").out();
    assertThat(out)
        .containsOnlyOnce("error[E-COL-001]")
        .endsWith("test 2\n       as above\n0 passed, 2 failed\n");
  }

  @Test
  void anOrderThatNoStepGivesIsNotLeftToChance() {
    project.withSteps("{name: s, distinct: {from: t, columns: [city]}}");
    assertThat(test("expect: {s: {ordered: true, rows: [{city: Oslo}, {city: Lima}]}}").out())
        .contains("end them with `orderBy`");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      expct: {s: []}                                                        | did you mean `expect`?
      given: {t: []}                                                        | needs either `expect` or `error`
      error: E-NOPE                                                         | `E-NOPE` is not an error code
      given: {u: [{id: 1}]};error: E-REF-001                                | the pipeline has no asset `u`
      given: {t: []};expect: {s: []}                                        | have no columns
      given: {t: {schema: id long, rows: [{id: 1}, {id: x}]}};error: E-X-DATA | row 2 of `t` cannot be read
      given: {t: {schema: id long, rows: [{idd: 1}]}};expect: {s: []}       | has no column `idd`
      given: {t: {file: none.csv}};error: E-IO-001                          | it does not exist
      expect: {s: {key: id, rows: [{id: 1}, {id: 1}]}}                      | repeat a key
      expect: {s: {key: id, rows: [{city: Oslo}]}}                          | lack their key `id`
      given: {t: {schema: id long, rows: [{id: 1}, {ID: 2}]}};expect: {s: []} | spell the column `ID` in two ways
      given: {t: {rows: [{id: 1}], options: {sep: x}}};expect: {s: []}      | `options` does not apply to `rows`
      given: {s: [{id: 1}]};expect: {s: [{id: 1}]}                          | both given and expected
      given: {s: [{id: 1}]};expect: {t: []}                                 | reads the rows given for `s`
      vars: {FLOR: 1};expect: {s: []}                                       | uses no variable `FLOR`
      message: x;expect: {s: []}                                            | `message` needs `error`
      expect: {s: [{}, {}, {}]}                                             | list no columns
      """)
  void aWrongTestNeverPasses(String body, String complaint) {
    Call call = test(body.replace(';', '\n'));
    assertThat(call.status()).as(call.out()).isEqualTo(2);
    assertThat(call.out()).startsWith("ERROR  p.test.yaml").contains(complaint, "--> p.test.yaml:");
  }

  @Test
  void findingNoTestIsAWrongCall() {
    assertThat(project.call("test").status()).isEqualTo(2);
    assertPasses("name: Totals\nexpect: {s: [{id: 1}, {id: 2}, {id: 3}]}");
    assertThat(project.call("test", "-k", "total", "-q")).isEqualTo(new Call(0, "", ""));
    assertThat(project.call("test", "nope").out()).contains("there is no file or folder `nope`");
    assertThat(project.call("test", "-k", "other").status()).isEqualTo(2);
  }

  @Test
  void theJunitFileIsXmlWhateverTheValuesAndReplacesNothingElse() throws Exception {
    test("name: a <b>\nexpect: {s: [{city: \"]]>&\\0\"}]}");
    assertThat(project.call("test", "--junit", "out/junit.xml").status()).isEqualTo(1);
    Element root =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(project.folder().resolve("out/junit.xml").toFile())
            .getDocumentElement();
    assertThat(root.getAttribute("failures")).isEqualTo("1");
    assertThat(root.getElementsByTagName("failure").item(0).getTextContent())
        .startsWith("s: missing row {city: ']]>&\\u0000'}");
    assertThat(project.call("test", "--junit", "p.test.yaml").err()).startsWith("error[E-X-PATH]");
  }

  @Test
  void columnsThatAreLeftOutOfGivenAreNull() {
    project.withSteps(
        "{name: s, sql: {query: \"SELECT a.id, upper(a.city) AS city, coalesce(amount, 0) + 1 AS n FROM t a\"}}");
    String body = "given: {t: [{id: 7}]}\nexpect: {s: [{id: 7, city: null, n: 1}]}";
    assertPasses(body);

    assertThat(project.folder().resolve("t.csv").toFile().delete()).isTrue();
    assertPasses(body);
    assertThat(test(body.replace("{id: 7}", "{id: 7, amuont: 5}")).out()).contains("E-COL-001");
  }

  @Test
  void aColumnThatTheRealDataLacksTooIsStillAnError() {
    project.withSteps("{name: s, select: {from: t, columns: [id, nope]}}");
    assertThat(test("given: {t: [{id: 7}]}\nexpect: {s: [{id: 7}]}").out())
        .contains("E-COL-001", "`nope`");
  }

  @Test
  void aTestSetsTheVariablesOfIncludedFiles() {
    project
        .with("p.yaml", Project.HEAD + "include: s.sql\noutput: [{name: s, format: csv, path: o}]")
        .with("s.sql", "SELECT ${N:0} AS n");
    assertPasses("vars: {N: 4}\nexpect: {s: [{n: 4}]}");
  }
}
