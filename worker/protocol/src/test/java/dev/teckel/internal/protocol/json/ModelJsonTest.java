package dev.teckel.internal.protocol.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.parser.PipelineParser;
import dev.teckel.internal.parser.input.CallCheck;
import dev.teckel.internal.parser.input.Document;
import dev.teckel.internal.parser.input.ParseOptions;
import dev.teckel.internal.runtime.json.JsonTree;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.columns.Select;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.type.Rows;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelJsonTest {
  private static final Path EVERYTHING =
      Path.of(
          System.getProperty("teckel.repository"),
          "core/parser/src/test/resources/dev/teckel/internal/parser/everything.yaml");

  /** Functions are for the catalogue to judge. */
  private static final class AnyCall implements CallCheck {
    @Override
    public Optional<Diagnostic> check(Expr.Call call, Origin origin) {
      return Optional.empty();
    }

    @Override
    public boolean isExtension(String function) {
      return false;
    }
  }

  private static List<Source> steps(String yaml) {
    return PipelineParser.parse(
            List.of(new Document("p.yaml", yaml)),
            new ParseOptions(
                Map.of(), Map.of(), (alias, scope, key) -> Optional.of("secret"), new AnyCall()))
        .pipeline()
        .transformations();
  }

  private static Source selecting(String expression) {
    return steps(
            "version: '3.0'\ninput: [{name: t, format: csv, path: t}]\noutput: [{name: s, format: csv, path: s}]\n"
                + "transformation: [{name: s, select: {from: t, columns: ["
                + JsonTree.write(expression)
                + "]}}] # a remark")
        .get(0);
  }

  private static Source thereAndBack(Source step) {
    ModelJson json = ModelJson.keepingLines();
    return json.fromTree(
        "tree", ((Map<?, ?>) JsonTree.read(json.writeSource(step))).get("tree"), Source.class);
  }

  @Test
  void everyKindOfStepComesBackAsItWas() throws IOException {
    List<Source> steps = steps(Files.readString(EVERYTHING));
    assertThat(steps.stream().<Class<?>>map(Object::getClass))
        .contains(Source.class.getPermittedSubclasses());
    assertThat(steps.stream().map(ModelJsonTest::thereAndBack)).isEqualTo(steps);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "array(NULL, TRUE, 9223372036854775807, 99999999999999999999999, 1.50, 1e308, 'it''s \"é\" \\ 😀', X'00fF')",
        "array(DATE '2025-03-01', TIMESTAMP '2025-03-01 06:00:00.000001', INTERVAL '1' MONTH, INTERVAL '-2' HOUR)",
        "CAST(a AS map<string,array<struct<x:decimal(10,2)>>>)",
        "sum(DISTINCT a) FILTER (WHERE a IN (1, 2)) OVER (PARTITION BY b ORDER BY c DESC ROWS BETWEEN 1 PRECEDING AND CURRENT ROW)",
        "transform(a[0].b, x -> CASE WHEN x NOT LIKE 'a%' THEN -x END)",
        "*",
        "a IN (WITH w (n) AS (VALUES 1) SELECT n FROM w JOIN t USING (n) GROUP BY ROLLUP (n) UNION SELECT 2 LIMIT 1)",
        "not an (expression"
      })
  void soDoesEveryKindOfExpression(String expression) {
    Source step = selecting(expression);
    assertThat(thereAndBack(step)).isEqualTo(step);
  }

  @Test
  void aQueryWithoutATreeIsInTheEnginesDialect() {
    String released =
        """
      {"sql": {"origin": {"asset": "q"}, "query": "FROM t", "views": [{"name": "t"}]}}""";
    assertThat(((Sql) ModelJson.PLAIN.read("tree", released, Source.class)).isNative()).isTrue();
  }

  @Test
  void theDeepestExpressionFits() throws Exception {
    int depth = Limits.EXPRESSION_DEPTH - 2;
    FutureTask<Boolean> same =
        new FutureTask<>(
            () -> {
              Select step =
                  (Select)
                      selecting("f(1) OVER (ORDER BY ".repeat(depth) + "a" + ")".repeat(depth));
              return step.columns().get(0).expression().isPresent()
                  && thereAndBack(step).equals(step);
            });
    new Thread(null, same, "deep", 64 << 20).start();
    assertThat(same.get()).isTrue();
  }

  @Test
  void theTextOfALineIsNotSent() {
    assertThat(ModelJson.keepingLines().writeSource(selecting("a")))
        .startsWith("{\"version\":1,\"tree\":{\"select\":")
        .doesNotContain("a remark");
  }

  @Test
  void rowsKeepTheirKindsOfValue() {
    Rows rows =
        new Rows(
            new StructType(List.of(new StructType.Field("a", SimpleType.STRING))),
            Stream.<Object>of(
                    null, true, Long.MIN_VALUE, -0.0, Double.NaN, new BigDecimal("1.50"), "1")
                .map(Collections::singletonList)
                .toList());
    assertThat(ModelJson.PLAIN.read("rows", ModelJson.PLAIN.write(rows), Rows.class))
        .isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"literal": {"value": "1); DROP", "type": "integer"}}               | `e.literal` cannot be read: the value is no integer
          {"literal": {"value": "00') --x", "type": "binary"}}                | `e.literal` cannot be read: the value is no binary
          {"literal": {"value": {"decimal": "1e999999999"}, "type": "double"}}| `e.literal.value` cannot be read: the number has too many digits
          {"literal": {"value": 1e999999999, "type": "long"}}                 | `e.literal.value` cannot be read: a whole number within range is needed
          {"literal": {"value": 1}}                                           | `e.literal.type` cannot be read: it is missing
          {"name": {"parts": ["a", null]}}                                    | `e.name.parts[1]` cannot be read: it is missing
          {"name": {"parts": ["a"], "quoted": true}}                          | `e.name` cannot be read: it has no field `quoted`
          {"java.lang.Runtime": {}}                                           | `e` cannot be read: it needs one key, out of between, binary
          {"name": {}, "name": {}}                                            | `e` is not JSON
          """)
  void whatDoesNotFitIsRefusedWithItsPlace(String json, String error) {
    assertThatThrownBy(() -> ModelJson.PLAIN.read("e", json, Expr.class))
        .isInstanceOf(TeckelException.class)
        .hasMessageContaining(error);
  }
}
