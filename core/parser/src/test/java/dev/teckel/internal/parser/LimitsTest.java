package dev.teckel.internal.parser;

import static dev.teckel.internal.parser.Parsing.document;
import static dev.teckel.internal.parser.Parsing.failure;
import static dev.teckel.internal.parser.Parsing.parse;
import static dev.teckel.internal.parser.Parsing.step;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.common.Limits;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.source.rows.Where;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LimitsTest {
  private static void assertLimit(String yaml, String message) {
    List<Diagnostic> errors = failure(yaml, Map.of()).diagnostics();
    assertThat(errors.get(errors.size() - 1).code()).contains(ErrorCode.LIMIT);
    assertThat(errors.get(errors.size() - 1).message()).isEqualTo(message);
  }

  private static String filter(String expression) {
    return step("where: {from: t, filter: \"" + expression + "\"}");
  }

  private static String steps(int count, IntFunction<String> source) {
    return document(
        "transformation:\n"
            + IntStream.rangeClosed(1, count)
                .mapToObj(
                    n -> "- {name: s" + n + ", limit: {from: " + source.apply(n) + ", count: 1}}\n")
                .collect(Collectors.joining()));
  }

  @Test
  void size() {
    assertLimit(
        "#".repeat(Limits.DOCUMENT_BYTES + 1),
        "`p.yaml` is larger than 16 MiB, the limit for a document");
  }

  @Test
  void substitutedValuesCountTogether() {
    String tags =
        IntStream.range(0, 70).mapToObj(n -> "'${A}" + n + "'").collect(Collectors.joining(", "));
    assertThat(
            failure(document("pipeline: {tags: [" + tags + "]}"), Map.of("A", "a".repeat(1 << 20))))
        .hasMessageContaining("E-X-LIMIT")
        .hasMessageContaining("beyond 64 MiB in all");
  }

  @Test
  void nestingCountsThroughAliases() {
    String message = "`p.yaml` is nested more than 100 levels deep";
    assertLimit("x-a: " + "[".repeat(100_000), message);
    assertLimit(
        "x-a: &a "
            + "[".repeat(60)
            + "]".repeat(60)
            + "\nx-b: "
            + "[".repeat(60)
            + "*a"
            + "]".repeat(60),
        message);
  }

  @Test
  void aliasesThatMultiply() {
    String bomb =
        "x-0: &a0 [x]\n"
            + IntStream.range(0, 40)
                .mapToObj(n -> "x-" + (n + 1) + ": &a" + (n + 1) + " [*a" + n + ", *a" + n + "]\n")
                .collect(Collectors.joining());
    assertLimit(bomb, "`p.yaml` has more than 2000000 values once its aliases are expanded");
  }

  @Test
  void expressionDepthCountsChainsToo() {
    for (String deep :
        List.of(
            "(".repeat(50_000) + "a",
            "a" + " + a".repeat(50_000),
            "NOT ".repeat(50_000) + "a",
            "a" + "[0]".repeat(50_000),
            "sum(".repeat(50_000))) {
      assertLimit(filter(deep), "asset `s` has an expression more than 200 levels deep");
    }
    assertLimit(
        filter("CAST(a AS " + "array<".repeat(50_000)),
        "asset `s` has a type more than 100 levels deep");
  }

  @Test
  void aRunOfConditionsIsNotDeep() {
    Where where =
        (Where)
            parse(filter("a = '🙂'" + " OR a = 2".repeat(50_000)), Map.of())
                .pipeline()
                .transformations()
                .get(0);
    assertThat(((Expr.Logical) where.filter().tree()).operands()).hasSize(50_001);
  }

  @Test
  void assetsAndTheirDepth() {
    IntFunction<String> previous = n -> n == 1 ? "t" : "s" + (n - 1);
    assertThat(parse(steps(Limits.DAG_DEPTH - 1, previous), Map.of()).pipeline().transformations())
        .hasSize(Limits.DAG_DEPTH - 1);
    assertLimit(
        steps(Limits.DAG_DEPTH, previous), "asset `s10000` ends a chain of more than 10000 assets");
    assertLimit(steps(Limits.ASSETS, n -> "t"), "the document has more than 20000 assets");
  }

  @Test
  void errors() {
    assertLimit(
        steps(2000, n -> "none" + n),
        "the document has more than 500 errors; the rest are not shown");
  }
}
