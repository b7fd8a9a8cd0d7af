package dev.teckel.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.job.JobViews;
import dev.teckel.internal.parser.read.Outline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReuseTest extends JobFixture {
  @Test
  void unsavedTextStandsInForAFileAndAnInvalidPipelineHasAnOutline() throws IOException {
    Path main = write("job/p.yaml", COPY + "include: [models/*]\n");
    Path saved = write("job/models/a.yaml", "functions: {old: x -> x}");
    write("job/models/b.sql", "SELECT half_typed(");

    Outline outline =
        Teckel.job()
            .file("job/p.yaml", main)
            .unsaved(
                saved,
                "functions: {fresh: x -> x}\ntemplates:\n  - {name: one, steps: [{limit: {}}]}")
            .build()
            .unwrap(JobViews.class)
            .outline();

    assertThat(List.of(outline.assets(), outline.functions(), outline.templates()).toString())
        .isEqualTo(
            "[{t=job/p.yaml:3:12, b=job/models/b.sql:1:1}, {fresh=job/models/a.yaml:1:13}, {one=job/models/a.yaml:3:12}]");
  }

  @Test
  void aTextIncludesFromTheBaseAndNoLinkLeadsOutOfTheRoots() throws IOException {
    write("root/t.csv", "a\n1\n");
    write("root/models/a.sql", "SELECT 1");
    JobBuilder job =
        job(COPY + "include: [models/*.sql]")
            .baseDirectory(folder.resolve("root"))
            .root(folder.resolve("root"));
    assertThat(job.build().validate()).isEmpty();

    Files.createSymbolicLink(folder.resolve("root/models/b.sql"), write("private.sql", "hunter2"));

    assertThat(failureOf(job.build()))
        .hasMessageContaining("E-X-PATH")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aSecretIsMaskedOnItsWayThroughAnEnvironmentAndATemplate() throws IOException {
    write("t.csv", "a\n1\n");
    String yaml =
        COPY
            +
"""
secrets: {keys: {k: {key: k}}}
environments: {prod: {KEY: "{{secrets.k}}"}}
templates: [{name: keyed, parameters: [key], steps: [{where: {from: t, filter: "a > ${key}"}}]}]
transformation: [{name: u, template: keyed, parameters: {key: "${KEY}"}}]
""";

    assertThat(
            failureOf(
                job(yaml)
                    .env("prod")
                    .environment(Map.of("TECKEL_SECRET__K", "hunter2 quince"))
                    .build()))
        .hasMessageContaining("E-VAR-001")
        .hasMessageNotContaining("hunter2");
  }
}
