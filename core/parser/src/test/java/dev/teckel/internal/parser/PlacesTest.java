package dev.teckel.internal.parser;

import static dev.teckel.internal.parser.Parsing.failure;
import static dev.teckel.internal.parser.Parsing.step;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.model.diagnostic.Span;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An error inside a scalar points at the very characters, however the scalar is written. */
class PlacesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "a = 1 AND nope(a)",
        "&anchor !!str a = 1 AND nope(a)",
        "'a = ''x'' AND nope(a)'",
        "\"a = '\\t\\\"\\u00e9\\x41\\U0001F600\\\\' AND nope(a)\"",
        "\"a = '🙂🙂' AND nope(a)\"",
        "\"a = 1 \\\n    AND\n\n    nope(a)\"",
        "a = 1\n    AND nope(a)",
        ">- # a nope\n    a = 1\n      AND b\n\n    AND nope(a)",
        "|\n    a = 1\n    AND nope(a)",
        "\"a = '${LONG}$$' AND ${EMPTY}nope(a)\"",
      })
  void theCaretIsUnderTheFault(String filter) {
    Span span =
        failure(
                step("where:\n  from: t\n  filter: " + filter),
                Map.of("LONG", "it's\nlong", "EMPTY", ""))
            .diagnostics()
            .get(0)
            .span();
    int[] line = span.lineText().codePoints().toArray();
    assertThat(new String(line, span.column() - 1, span.length() + 1)).isEqualTo("nope(");
  }

  @Test
  void aFaultInAValuePointsAtItsPlaceholder() {
    assertThat(failure(step("where: {from: t, filter: '${COND}'}"), Map.of("COND", "b > > 1")))
        .hasMessage(
            """
        error[E-X-SYNTAX]: asset `s` has an expression that does not parse: expected a value, found `>`
         --> p.yaml:6:31
        6 |     where: {from: t, filter: '${COND}'}
          |                               ^^^^^^^""");
  }
}
