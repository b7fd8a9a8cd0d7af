package dev.teckel.internal.parser;

import static dev.teckel.internal.parser.Parsing.document;
import static dev.teckel.internal.parser.Parsing.failure;
import static dev.teckel.internal.parser.Parsing.parse;
import static dev.teckel.internal.parser.Parsing.source;
import static dev.teckel.internal.parser.Parsing.step;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.model.Hooks;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.metadata.PipelineMetadata;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.columns.Enrich;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.source.rows.Where;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubstitutionTest {
  private static final Map<String, String> VALUES = Map.of("V", "a'b\"c`d\\", "key", "two words");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      x = '${V}'              | x = 'a''b"c`d\\'
      x = 'it''s ${V}'        | x = 'it''s a''b"c`d\\'
      `${V}` = 1              | `a'b"c``d\\` = 1
      x = '$${V} $ {{{{ ${}'  | x = '${V} $ {{ ${}'
      x = '${UNSET:it's}'     | x = 'it''s'
      """)
  void aValueStaysInsideTheQuotesOfAnExpression(String written, String substituted) {
    assertThat(
            ((Where) source("where:\n  from: t\n  filter: |\n    " + written, VALUES))
                .filter()
                .text())
        .isEqualTo(substituted);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      SELECT "${V}"                    | SELECT "a'b""c`d\\"
      SELECT /* it's /* */ */ '${V}'   | SELECT /* it's /* */ */ 'a''b"c`d\\'
      SELECT '--', '${V}'              | SELECT '--', 'a''b"c`d\\'
      SELECT 1 -- ${V}${UNSET}.        | SELECT 1 --   .
      SELECT E'\\'${V}', '${V}'        | SELECT E'\\'a''b"c`d\\\\', 'a''b"c`d\\'
      SELECT $q$it's ${V}$q$, '${V}'   | SELECT $q$it's a'b"c`d\\$q$, 'a''b"c`d\\'
      """)
  void aValueStaysInsideTheQuotesOfAQuery(String written, String substituted) {
    assertThat(
            ((Sql)
                    source(
                        "sql:\n  dialect: native\n  views: [t]\n  query: |-\n    " + written,
                        VALUES))
                .query())
        .isEqualTo(substituted);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      jdbc:postgresql://db/x | SELECT 'a''b"c`d\\'
      jdbc:mysql://db/x      | SELECT 'a''b"c`d\\\\'
      """)
  void aValueStaysInsideTheQuotesOfEachDatabase(String url, String substituted) {
    String yaml =
        """
        version: '3.0'
        input: [{name: t, format: jdbc, path: '%s', options: {query: "SELECT '${V}'"}}]
        output: [{name: t, format: csv, path: o.csv}]
        """
            .formatted(url);
    assertThat(parse(yaml, VALUES).pipeline().inputs().get(0).options())
        .containsEntry("query", substituted);
  }

  @Test
  void aValueThatCouldEndADollarQuoteIsRefused() {
    assertThat(
            failure(
                    step("sql: {dialect: native, views: [t], query: 'SELECT $q$ ${V} $q$'}"),
                    Map.of("V", "$q$"))
                .diagnostics())
        .extracting(Diagnostic::message)
        .containsExactly("asset `s` puts `V` where its value could end the quotes around it");
  }

  @Test
  void aHookKeepsValuesApartFromItsCode() {
    String yaml =
        document(
            "secrets: {keys: {s: {key: key}}}\nhooks: {preExecution: [{name: h, command: 'echo $$HOME ${V}${NONE:a b} {{secrets.s}}'}]}");
    assertThat(parse(yaml, VALUES).pipeline().hooks().preExecution().get(0).command())
        .containsExactly(
            new Hooks.Piece("echo $HOME ", false),
            new Hooks.Piece(VALUES.get("V"), true),
            new Hooks.Piece("a b", true),
            new Hooks.Piece(" ", false),
            new Hooks.Piece("two words", true));
  }

  @Test
  void theKeyOfAnEnrichStepIsNoVariable() {
    Source step =
        source(
            "enrich: {from: t, keyColumn: my id, responseColumn: r, url: 'https://${HOST}/${keyColumn}?q=${my id}'}",
            Map.of("HOST", "h", "keyColumn", "no"));
    assertThat(((Enrich) step).urlParts()).containsExactly("https://h/", "?q=", "");
  }

  @Test
  void placeholdersNeedNoQuotes() {
    String yaml =
        document(
            "secrets: {keys: {s: {key: key}}}\npipeline: {name: {{secrets.s}}, tags: [${A:x, y: #z}], meta: {${K:k}: ${N:2}}}");
    PipelineMetadata metadata = parse(yaml, VALUES).pipeline().metadata();
    assertThat(metadata.name()).contains("two words");
    assertThat(metadata.tags()).containsExactly("x, y: #z");
    assertThat(metadata.meta()).isEqualTo(Map.of("k", 2L));
  }

  @Test
  void noPartOfASecretIsQuotedInAnError() {
    String yaml =
        step("where: {from: t, filter: '{{secrets.s}}'}") + "secrets: {keys: {s: {key: key}}}";
    assertThat(failure(yaml, VALUES).getMessage())
        .contains("found `***`")
        .doesNotContain("two", "words");
  }
}
