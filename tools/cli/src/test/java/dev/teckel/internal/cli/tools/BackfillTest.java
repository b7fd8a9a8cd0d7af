package dev.teckel.internal.cli.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.cli.Call;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackfillTest {
  private static final String LOG =
      """
      transformation: [{name: s, select: {from: t, columns: ["max('${V}') as v"]}}]
      output: [{name: s, format: csv, path: log.csv, mode: append}]
      """;
  private Project project;

  @BeforeEach
  void makeProject(@TempDir Path folder) {
    project = Project.in(folder).with("p.yaml", Project.HEAD + LOG);
  }

  @Test
  void runsEachValueInOrderWithItsOwnReport() {
    String values = "V=2024-02-28..2024-03-01,2024-12..2025-01,09..10,-1..0,../a";

    Call call = project.call("run", "p.yaml", "--each", values, "--report", "r-{V}.json");

    assertThat(call.err()).contains("V=2024-02-29 (2 of 10)\n", "10 of 10 runs done");
    assertThat(project.folder().resolve("log.csv"))
        .hasContent("2024-02-28\n2024-02-29\n2024-03-01\n2024-12\n2025-01\n09\n10\n-1\n0\n../a");
    assertThat(project.files()).contains("r-09.json", "r-..%2Fa.json");
  }

  @Test
  void refusesToGiveAllNewRowsToItsFirstRun() {
    project.with(
        "i.yaml",
        """
        version: "3.0"
        input: [{name: t, format: csv, path: in, options: {incremental: files}}]
        transformation: [{name: day, where: {from: t, filter: "_c0 = '${V}'"}}]
        output: [{name: day, format: csv, path: out, mode: append}]
        """);

    assertThat(project.call("run", "i.yaml", "--each", "V=1..2").err())
        .contains("`--each` would give all new rows of input `t` to its first run");
  }

  @Test
  void stopsAtAFailureAndTellsHowToGoOn() {
    project.with("h.yaml", "hooks: {preExecution: [{name: h, command: 'test ${V} != 09'}]}");

    Call call =
        project.call(
            "run",
            "-q",
            "p.yaml",
            "h.yaml",
            "--each=V=08..11,x",
            "--var",
            "A=it's",
            "--var",
            "PASSWORD=hunter2");

    assertThat(call.status()).isEqualTo(1);
    assertThat(call.err())
        .endsWith(
            """
            stopped at V=09, with 1 of 5 runs done; go on with:
              teckel run -q p.yaml h.yaml --each=V=09..11,x --var 'A=it'\\''s' --var 'PASSWORD=***'
            """);
    assertThat(project.folder().resolve("log.csv")).hasContent("08");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      V=2025-02-28..2025-02-30 | takes a range of days, months or whole numbers
      V=2025-03-01..31         | takes a range of days, months or whole numbers
      V=a..c                   | takes a range of days, months or whole numbers
      V=3..1                   | takes a range that starts before it ends, not `3..1`
      V=2025-01-01..9025-01-01 | takes at most 10000 values
      V=1..3,2                 | takes each value only once
      V=1,,2                   | none that is empty
      1..3                     | takes a name and a value
      W=1..3                   | `--each` sets `W`, but the pipeline has no `${W}`
      A=1..3                   | `--each` and `--var` both set `A`
      """)
  void refusesWhatItCannotMean(String each, String complaint) {
    project.with("v.env", "V=1");

    Call call = project.call("run", "p.yaml", "--vars", "v.env", "--var", "A=1", "--each", each);

    assertThat(call.status()).isEqualTo(2);
    assertThat(call.err()).contains(complaint);
    assertThat(project.files()).doesNotContain("log.csv");
  }
}
