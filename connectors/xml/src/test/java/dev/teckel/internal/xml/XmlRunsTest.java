package dev.teckel.internal.xml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.api.JobBuilder;
import dev.teckel.api.Teckel;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the conformance cases cannot hold: large files, several runs, and tables of near misses. */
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

  /** The rows of a folder of these files, or the error. */
  private String read(String options, String... files) throws IOException {
    Files.createDirectory(folder.resolve("in"));
    for (int i = 0; i < files.length; i++) {
      Files.writeString(folder.resolve("in/" + i + ".xml"), files[i]);
    }
    try {
      job(
              "format: xml, path: in, options: {rowTag: r, " + options + "}",
              "{name: t, format: json, path: out.json}")
          .build()
          .run();
      return "rows: " + Files.readAllLines(folder.resolve("out.json")).size();
    } catch (TeckelException refused) {
      return refused.getMessage();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          <a><order id='2'><n>2</n><t>y</t></order></a> | it has no element `r`
          <order id='2'><n>2</n></order>                | it has no element `r`
          <a><head id='9'><n>0</n></head></a>           | rows: 1
          <a><none why='holiday'><n>0</n></none></a>    | rows: 1
          <a id='7'/>                                   | rows: 1
          """)
  void aFileWithoutRowsHasNoneUnderAnotherName(String second, String result) throws IOException {
    String first = "<a><head id='8'><n>1</n></head><r id='1'><n>1</n><t>x</t></r></a>";
    assertThat(read("", first, second)).contains(result);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          schema: 'items array<struct<k: long>>'                      | `item struct<k …>`
          schema: 'id long, item array<struct<k: long>>'              | `items struct<item …>`
          schema: 'id long, town string'                              | `to struct<at struct<_town …>>`
          schema: 'id long, town string', missingColumns: 'null'      | rows: 1
          schema: 'id long, k long'                                   | rows: 1
          schema: 'item string, items struct<item: array<struct<k: long>>>' | rows: 1
          """)
  void aSchemaLeavesOutNoElementAroundItsFields(String options, String result) throws IOException {
    String items = "<items><item><k>1</k></item><item><k>2</k></item></items>";
    assertThat(read(options, "<r><id>1</id><to><at town='Ulm'/></to>" + items + "</r>"))
        .contains(result);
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
