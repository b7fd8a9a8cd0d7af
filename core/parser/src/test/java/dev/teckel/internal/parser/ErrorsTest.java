package dev.teckel.internal.parser;

import static dev.teckel.internal.parser.Parsing.document;
import static dev.teckel.internal.parser.Parsing.errors;
import static dev.teckel.internal.parser.Parsing.failure;
import static dev.teckel.internal.parser.Parsing.step;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class ErrorsTest {
  @ParameterizedTest
  @CsvFileSource(resources = "step-errors.txt", delimiterString = " => ", quoteCharacter = '~')
  void aFaultyStepGivesOneError(String operation, String error) {
    assertThat(errors(step(operation))).containsExactly(error);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "section-errors.txt", delimiterString = " => ", quoteCharacter = '~')
  void aFaultySectionGivesOneError(String section, String error) {
    assertThat(errors(document(section))).containsExactly(error);
  }

  @Test
  void everyErrorIsReportedInOrderWithItsRemedy() {
    String yaml =
        """
        version: "3.0"
        input:
          - {name: orders, format: cvs, path: o.csv}
        transformation:
          - name: clean
            select: {from: order, columns: [id, uper(name)]}
          - name: big
            where: {from: clean, fitler: "id > 1"}
        output:
          - {name: big, format: csv, path: "${OUT}"}
        """;
    assertThat(failure(yaml, Map.of()))
        .hasMessage(
            """
        error[E-FMT-001]: asset `orders` needs one of csv, json, parquet, delta, orc, avro, jdbc, rest, excel, xml, iceberg for `format`, not `cvs`
         --> p.yaml:3:28
        3 |   - {name: orders, format: cvs, path: o.csv}
          |                            ^^^
          = help: did you mean `csv`?

        error[E-REF-001]: asset `clean` refers to `order`, which is not defined
         --> p.yaml:6:20
        6 |     select: {from: order, columns: [id, uper(name)]}
          |                    ^^^^^
          = help: did you mean `orders`?

        error[E-X-FUNCTION]: `uper` is not a function
         --> p.yaml:6:41
        6 |     select: {from: order, columns: [id, uper(name)]}
          |                                         ^^^^
          = help: did you mean `upper`?

        error[E-X-FIELD]: asset `big` has an unknown field `fitler`
         --> p.yaml:8:26
        8 |     where: {from: clean, fitler: "id > 1"}
          |                          ^^^^^^
          = help: did you mean `filter`?

        error[E-VAR-001]: output `big` uses the variable `OUT`, which is not set
          --> p.yaml:10:37
        10 |   - {name: big, format: csv, path: "${OUT}"}
           |                                     ^^^^^^
           = help: pass `--var OUT=...`, give a default as `${OUT:default}`, or write `$$` for a dollar sign""");
  }

  @Test
  void eachCycleIsPrintedOnce() {
    assertThat(
            errors(
                document(
                    """
        transformation:
          - {name: after, limit: {from: a, count: 1}}
          - {name: a, union: {sources: [t, yes]}}
          - {name: fork, split: {from: a, condition: x, pass: yes, fail: no}}
          - {name: self, limit: {from: self, count: 1}}""")))
        .containsExactly(
            "6:12 E-CYCLE-001 asset `a` depends on itself: a -> yes -> a",
            "8:12 E-CYCLE-001 asset `self` depends on itself: self -> self");
  }

  @Test
  void aMisspelledSectionHidesNoAssets() {
    assertThat(
            errors(
                document(
                    "transformations: [{name: s, limit: {from: t, count: 1}}]\nexposures: [{name: e, type: ml, depends_on: [s]}]")))
        .containsExactly("4:1 E-X-FIELD the document has an unknown field `transformations`");
  }

  @Test
  void indentingWithATabIsNamedAsTheCause() {
    assertThat(errors(document("config:\n\tbackend: duckdb")))
        .containsExactly(
            "5:1 E-X-SYNTAX `p.yaml` is not valid YAML: a line is indented with a tab");
  }
}
