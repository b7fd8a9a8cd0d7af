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
}
