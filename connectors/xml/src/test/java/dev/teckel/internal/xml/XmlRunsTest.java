package dev.teckel.internal.xml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.api.JobBuilder;
import dev.teckel.api.Teckel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the conformance cases cannot hold: large files, and several runs. */
class XmlRunsTest {
  @TempDir Path folder;

  private JobBuilder job(String input, String outputs) {
    return Teckel.job()
        .baseDirectory(folder)
        .document(
            "p.yaml",
            "version: \"3.0\"\ninput: [{name: t, " + input + "}]\noutput: [" + outputs + "]");
  }

  @Test
  void aRefreshEqualsAFullRunAsTheShapeChanges() throws IOException {
    List<String> days =
        List.of(
            "<n>1</n><t>a</t>",
            "<n>2</n><t>b</t>",
            "<n>2.5</n>",
            "<t>c</t><t>d</t>",
            "<n u='kg'>4</n>");
    Files.createDirectory(folder.resolve("in"));
    for (int day = 0; day < days.size(); day++) {
      Files.writeString(
          folder.resolve("in/" + day + ".xml"), "<a><r>" + days.get(day) + "</r></a>");
      String input = "format: xml, path: in, options: {rowTag: r}";
      job(
              input,
              "{name: t, format: json, path: kept.json, mode: overwrite, options: {refresh: incremental}}")
          .build()
          .run();
      job(input, "{name: t, format: json, path: full.json, mode: overwrite}").build().run();

      assertThat(Files.readAllLines(folder.resolve("kept.json")))
          .hasSize(day + 1)
          .containsExactlyInAnyOrderElementsOf(Files.readAllLines(folder.resolve("full.json")));
    }
  }

  @Test
  void aFileThatIsScannedInPartsKeepsItsRowsAndTheirOrder() throws IOException {
    String text = "x".repeat(5000);
    StringBuilder xml = new StringBuilder("<a>");
    List<String> expected = new ArrayList<>();
    for (int n = 0; n < 1000; n++) {
      xml.append("<r><n>" + n + "</n><t>" + text + "</t></r>");
      expected.add("{\"n\":" + n + ",\"t\":\"" + text + "\",\"f\":\"t.xml\"}");
    }
    Files.writeString(folder.resolve("t.xml"), xml + "</a>");

    job(
            "format: xml, path: t.xml, options: {rowTag: r, fileColumn: f}",
            "{name: t, format: json, path: out.json}")
        .build()
        .run();

    assertThat(Files.readAllLines(folder.resolve("out.json"))).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"<r><s>&e;</s></r>", "<r s='&e;'/>", "&e;"})
  void oneLongEntityInManyPlacesIsBounded(String use) throws IOException {
    Files.writeString(
        folder.resolve("t.xml"),
        "<!DOCTYPE a [<!ENTITY e '"
            + "x".repeat(100_000)
            + "'>]><a>"
            + use.repeat(20_000)
            + "</a>");

    assertThatThrownBy(
            () ->
                job(
                        "format: xml, path: t.xml, options: {rowTag: r}",
                        "{name: t, format: json, path: out.json}")
                    .build()
                    .run())
        .hasMessageContaining("E-X-LIMIT");
    assertThat(folder.resolve("out.json")).doesNotExist();
  }
}
