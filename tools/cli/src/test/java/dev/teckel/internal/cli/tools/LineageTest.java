package dev.teckel.internal.cli.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.cli.Call;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineageTest {
  private Project project;

  @BeforeEach
  void makeProject(@TempDir Path folder) {
    project = Project.in(folder);
  }

  /** The lines of {@code s}, with single spaces and semicolons between them. */
  private String lineageOfS() {
    Call call = project.call("lineage", "p.yaml");
    assertThat(call.status()).as(call.err()).isZero();
    return call.out()
        .substring(call.out().indexOf("\ns\n") + 3)
        .split("\n\n", -1)[0]
        .strip()
        .replaceAll("\n *", "; ")
        .replaceAll(" +", " ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      select: {from: u, columns: [k, k as again, n + 1 as m, 7 as c]}             | k <- u.k; again <- u.k; m <- u.n (derived); c
      where: {from: u, filter: n > 1}                                             | k <- u.k; n <- u.n; (rows) <- u.n (filter)
      group: {from: u, by: [k], agg: [sum(n) as total, count(*) as rows]}         | k <- u.k; total <- u.n (aggregated); rows; (rows) <- u.k (group)
      orderBy: {from: u, columns: [n]}                                            | k <- u.k; n <- u.n; (rows) <- u.n (sort)
      select: {from: sorted, columns: [k]}                                        | k <- sorted.k
      join: {left: u, right: [{name: sorted, type: inner, on: [u.k = sorted.k]}]} | u.k <- u.k; u.n <- u.n; sorted.k <- sorted.k; sorted.n <- sorted.n; (rows) <- u.k (join), sorted.k (join)
      union: {sources: [u, sorted]}                                               | k <- u.k, sorted.k; n <- u.n, sorted.n
      select: {from: u, columns: ['sum(n) OVER (PARTITION BY k) as w']}           | w <- u.n (derived), u.k (derived)
      select: {from: u, columns: ['transform(array(n), x -> x + 1) as a']}        | a <- u.n (derived)
      sql: {query: 'SELECT k, (SELECT max(n) FROM u) AS top FROM u'}              | k <- u.k; top <- u.n (aggregated)
      sql: {dialect: native, views: [u], query: SELECT k FROM u}                  | k <- u.k (sql), u.n (sql); (rows) <- u.k (sql), u.n (sql)
      enrich: {from: u, url: 'https://127.0.0.1:1/${k}', keyColumn: k, responseColumn: r} | k <- u.k; n <- u.n; r <- u.k (derived)
      assertion: {from: u, checks: [{column: k, rule: not_null}]}                 | k <- u.k; n <- u.n
      """)
  void eachStepNamesTheColumnsThatItReads(String step, String expected) {
    project.withSteps(
        "{name: u, select: {from: t, columns: [city as k, amount as n]}}",
        "{name: sorted, orderBy: {from: u, columns: [n]}}",
        "{name: s, " + step + "}");
    assertThat(lineageOfS()).isEqualTo(expected);
  }

  @Test
  void aChangeReachesWhatHoldsTheColumnOrIsFilteredByIt() {
    project
        .withSteps(
            "{name: large, where: {from: t, filter: amount > 10}}",
            "{name: s, select: {from: large, columns: [id]}}",
            "{name: cities, select: {from: t, columns: [city]}}")
        .with(
            "e.yaml",
            "exposures: [{name: Big orders, type: dashboard, depends_on: [s]}, {name: map, type: application, depends_on: [cities]}]");
    assertThat(project.call("lineage", "p.yaml", "e.yaml", "--downstream", "t.AMOUNT").out())
        .isEqualTo(
            """
        downstream of t.AMOUNT
        columns
          large.amount  copy
        conditions on rows
          t.amount  filter in large
        assets
          large
          s
        outputs
          s  out.json  json
        exposures
          Big orders  dashboard
        """);
    assertThat(project.call("lineage", "p.yaml", "e.yaml", "--downstream", "t.city").out())
        .contains("map  application")
        .doesNotContain("Big orders", "out.json");
    assertThat(
            project
                .call("lineage", "p.yaml", "e.yaml", "--upstream", "Big orders", "--format", "json")
                .out()
                .replaceAll("\\s", ""))
        .contains(
            "\"assets\":[\"s\",\"large\",\"t\"]",
            "\"inputs\":[{\"asset\":\"t\",\"format\":\"csv\",\"path\":\"t.csv\"}]");
  }

  @Test
  void aChangeReachesTheChecksThatReadTheColumn() {
    project
        .withSteps(
            "{name: u, select: {from: t, columns: [id, city as town, amount]}}",
            "{name: gate, assertion: {from: u, checks: [{rule: u.amount > 0}]}}",
            "{name: s, select: {from: gate, columns: [id]}}")
        .with(
            "q.yaml",
            "quality: [{suite: q, target: u, checks: [{type: completeness, column: TOWN}, {type: referential, column: id, reference: {asset: t, column: amount}}]}]");
    assertThat(project.call("lineage", "p.yaml", "q.yaml", "--downstream", "t.city").out())
        .endsWith("checks\n  u  completeness in q\n");
    assertThat(project.call("lineage", "p.yaml", "q.yaml", "--downstream", "t.amount").out())
        .contains("u  custom in gate", "u  referential in q")
        .doesNotContain("completeness");
  }

  @Test
  void anAssetThatWasSkippedCountsAsReadingEverything() {
    project
        .withSteps(
            "{name: s, join: {left: t, right: [{name: db, type: inner, on: [t.id = db.id]}]}}")
        .with(
            "db.yaml",
            Project.HEAD
                + "  - {name: db, format: jdbc, path: \"jdbc:postgresql://127.0.0.1:1/shop?password=hunter2\", options: {dbtable: people}}");
    assertThat(project.call("lineage", "p.yaml", "db.yaml", "--downstream", "t.city").out())
        .contains("s  (its columns are not known)", "out.json");
    assertThat(project.call("lineage", "p.yaml", "db.yaml", "--format", "json").out())
        .contains("127.0.0.1:1/shop people", "\"columns\": null")
        .doesNotContain("hunter2");
    assertThat(project.call("lineage", "p.yaml", "db.yaml", "--upstream", "s.city").status())
        .isEqualTo(1);
  }

  @Test
  void aWrongNameOrPipelineIsRefused() {
    project.withSteps("{name: s, select: {from: t, columns: [\"${COLUMN:city}\"]}}");
    assertThat(project.call("lineage", "p.yaml", "--upstream", "s.cty").err())
        .contains("E-COL-001", "did you mean `city`?");
    assertThat(project.call("lineage", "p.yaml", "--upstream", "s", "--downstream", "t").status())
        .isEqualTo(2);
    assertThat(project.call("lineage", "p.yaml", "--var", "COLUMN=town").status()).isEqualTo(2);
  }
}
