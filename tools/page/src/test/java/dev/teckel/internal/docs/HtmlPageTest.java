package dev.teckel.internal.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlPageTest {
  @TempDir Path folder;
  private Site site;

  @BeforeEach
  void makeSite() throws IOException {
    site = new Site(folder);
  }

  @Test
  void thePageHoldsNoSecretNoRowAndNoMarkupOfThePipeline() throws IOException {
    assertThat(site.call("run", "p.yaml", "--report", "run.json")).as(site.said()).isZero();
    assertThat(site.call("docs", "p.yaml", "--report", "run.json")).as(site.said()).isZero();
    String page = Files.readString(folder.resolve("p.html"));
    assertThat(page)
        .contains("<> '***'".replace("<", "\\u003c"))
        .doesNotContain("hunter2", "swordfish", "Lima", "<img", "<b>");
    assertThat(site.call("docs", "p.yaml", "--report", "run.json")).isZero();
    assertThat(folder.resolve("p.html"))
        .as("the same page, written again")
        .content(StandardCharsets.UTF_8)
        .isEqualTo(page);
  }

  @Test
  void onlyAnEarlierPageIsReplaced() {
    assertThat(site.call("docs", "p.yaml", "-o", "t.csv")).isEqualTo(2);
    assertThat(folder.resolve("t.csv")).content().startsWith("id,");
  }

  @Test
  void aFileThatIsNoReportIsRefusedAndAnotherPipelinesLeftOut() throws IOException {
    assertThat(site.call("docs", "p.yaml", "--report", "t.csv")).isEqualTo(2);
    assertThat(site.said()).contains("the report `t.csv` cannot be read: it is not JSON");
    Files.writeString(
        folder.resolve("other.json"),
        "{\"version\": 1, \"publication\": \"complete\", \"outputs\": [{\"asset\": \"other\"}]}");
    assertThat(site.call("docs", "p.yaml", "--report", "other.json")).isZero();
    assertThat(site.said()).contains("warning: the report is left out");
  }

  @Test
  void aProjectsPageShowsWhatChecksReadAndWhereRejectsGo() throws IOException {
    String input =
        "version: '3.0'\ninput: [{name: t, format: csv, path: %s, options: {header: true}}, {name: known, format: csv, path: t.csv, options: {header: true}}]\n";
    Path project = Files.createDirectory(folder.resolve("project"));
    Files.writeString(
        project.resolve("a.yaml"),
        input.formatted("t.csv")
            + "output: [{name: t, format: csv, path: a.csv, options: {header: true}}]");
    Files.writeString(
        project.resolve("b.yaml"),
        input.formatted("a.csv")
            +
"""
quality:
  - suite: s
    target: t
    rejects: {format: csv, path: strays.csv}
    checks: [{type: referential, column: id, reference: {asset: known, column: id}}]
output: [{name: t, format: csv, path: b.csv}]
""");
    assertThat(site.call("run", "project", "--report", "run.json")).as(site.said()).isZero();
    assertThat(site.call("docs", "project", "--report", "run.json")).as(site.said()).isZero();

    assertThat(folder.resolve("project.html"))
        .content()
        .contains(
            "\"from\":\"a:t\",\"to\":\"b:t\",\"reference\":false",
            "\"from\":\"b:known\",\"to\":\"b:t\",\"reference\":true",
            "\"rejects\":\"strays.csv\"",
            "\"detail\":\"csv rejects\"",
            "\"status\":\"pass\"");
  }
}
