package dev.teckel.internal.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hover and definitions, in a pipeline of several files. */
class EditorNavigationTest {
  private static final Map<String, String> FILES =
      Map.of(
          "p.yaml",
          TestEditor.HEAD
              + """
                - {name: priced, addColumns: {from: orders, columns: [{name: net, expression: "cents(amount)"}]}}
                - {name: few, template: top, parameters: {source: priced}}
                - {name: filed, sql: {file: q.sql}}
                - {name: sorted, orderBy: {from: totals, columns: [total]}}
              include: [models/*]
              """,
          "q.sql",
          "SELECT address.city FROM customers",
          "models/totals.sql",
          "WITH t AS (SELECT day, net FROM few)\nSELECT t.day, count(t.net) AS total FROM t GROUP BY t.day",
          "models/parts.yaml",
          """
          functions:
            cents: "x -> CAST(x * 100 AS long)"
          templates:
            - name: top
              description: The first rows.
              parameters: [source]
              steps: [{name: cut, limit: {from: "${source}", count: 3}}]
          """);

  private static TestEditor editor;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    editor = new TestEditor(folder, Map.of());
    for (Map.Entry<String, String> file : FILES.entrySet()) {
      editor.write(file.getKey(), file.getValue());
    }
  }

  @AfterAll
  static void stop() throws IOException {
    editor.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " | ",
      quoteCharacter = '§',
      textBlock =
          """
      p.yaml | cents(am‸ount) | amount: double From `orders`. | p.yaml:2:11
      p.yaml | ‸cents( | cents: x -> CAST(x * 100 AS long) Defined in `models/parts.yaml`. | models/parts.yaml:1:2
      p.yaml | name: n‸et | net: long From `priced`. | p.yaml:7:11
      p.yaml | from: t‸otals | `totals` (sql) day: date total: long | models/totals.sql:0:0
      p.yaml | [tot‸al] | total: long From `totals`. | models/totals.sql:0:0
      p.yaml | template: t‸op | top(source) The first rows. | models/parts.yaml:3:10
      p.yaml | add‸Columns | Adds or replaces columns. | §§
      p.yaml | infer‸Schema | CSV: infer types, from the whole input. | §§
      p.yaml | mod‸els/* | §§ | models/parts.yaml:0:0 models/totals.sql:0:0
      p.yaml | q‸.sql | §§ | q.sql:0:0
      p.yaml | out‸.csv | §§ | §§
      q.sql | ci‸ty | city: string From `customers`. | p.yaml:3:11
      q.sql | cust‸omers | `customers` (input) id: long name: string address: struct<city:string,zip:long> | p.yaml:3:11
      models/totals.sql | t.n‸et | net: long | §§
      models/totals.sql | day, n‸et | net: long From `priced`. | p.yaml:7:11
      models/totals.sql | FROM ‸t | `t` (query) day: date net: long | §§
      models/totals.sql | AS to‸tal | total: long From `totals`. | models/totals.sql:0:0
      """)
  void aNameShowsItsTypeAndLeadsToItsDefinition(
      String file, String place, String shown, String definitions) {
    String text = FILES.get(file).replace(place.replace(TestEditor.CARET, ""), place);
    assertThat(editor.hover(file, text).replace("```", "").replaceAll("\\s+", " ").strip())
        .isEqualTo(shown);
    assertThat(String.join(" ", editor.definitions(file, text))).isEqualTo(definitions);
  }

  @Test
  void aBuiltInFunctionShowsItsReference() {
    assertThat(editor.hover("q.sql", "SELECT NV‸L2(id, 1, 2) FROM customers"))
        .contains("nvl2(expr, present, absent)", "Gives the second argument");
    editor.discard("q.sql");
  }
}
