package dev.teckel.internal.cli.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.cli.Call;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreviewTest {
  private Project project;

  @BeforeEach
  void makeProject(@TempDir Path folder) {
    project = Project.in(folder);
  }

  @Test
  void alignsCellsAndShowsWhatCouldNotBeSeen() {
    project
        .withSteps("{name: s, select: {from: t, columns: [city, id * 1e10 as big]}}")
        .with("t.csv", "id,city\n1,東京\n2,\n3,\"\"\n4,NULL\n5,\"a\nb\033[2J\"\n6,more\n");
    assertThat(project.call("preview", "p.yaml", "s", "-n", "5"))
        .isEqualTo(
            new Call(
                0,
                """
        city                     big
        string                double
        -------------  -------------
        東京           10000000000.0
        NULL           20000000000.0
        ""             30000000000.0
        "NULL"         40000000000.0
        a\\nb\\u001b[2J  50000000000.0
        (the first 5 rows; there are more)
        """,
                ""));
  }

  @Test
  void needsOnlyWhatTheAssetIsComputedFromAndHasNoEffects() {
    project
        .withSteps(
            "{name: asked, enrich: {from: t, url: \"https://127.0.0.1:1/${id}\", keyColumn: id, responseColumn: body, onError: fail}}",
            "{name: s, select: {from: t, columns: [broken]}}")
        .with("more.yaml", "hooks: {preExecution: [{name: h, command: touch ran}]}");
    Call call = project.call("preview", "p.yaml", "more.yaml", "asked");
    assertThat(call.out()).contains("   2  Lima         5  NULL\n").endsWith("(3 rows)\n");
    assertThat(call.err())
        .isEqualTo("note: a preview makes no HTTP calls, so `body` of `asked` is NULL\n");
    assertThat(project.files()).containsExactly("more.yaml", "p.yaml", "t.csv");
  }

  @Test
  void failsWhereARunWould() {
    project.withSteps(
        "{name: s, merge: {target: t, source: u, on: [t.city = u.city], whenMatched: [{action: delete}]}}",
        "{name: u, select: {from: t, columns: [city]}}");
    Call call = project.call("preview", "p.yaml", "s");
    assertThat(call.status()).isEqualTo(1);
    assertThat(call.err()).startsWith("error[E-X-DUPLICATE]");
  }

  @Test
  void anUnknownAssetIsAWrongCall() {
    project.withSteps("{name: s, limit: {from: t, count: 1}}");
    assertThat(project.call("preview", "p.yaml", "other"))
        .isEqualTo(
            new Call(
                2,
                "",
                "error[E-REF-001]: the pipeline has no asset `other`\n  = help: its assets are t, s\n\n"));
    assertThat(project.call("preview", "p.yaml").status()).isEqualTo(2);
  }
}
