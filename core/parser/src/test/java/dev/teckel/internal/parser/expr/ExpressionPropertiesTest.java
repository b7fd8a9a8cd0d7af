package dev.teckel.internal.parser.expr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ExpressionPropertiesTest {
  private static final Origin ORIGIN = new Origin("s", Span.NONE);
  private static final int ROUNDS = 5000;

  private final RandomTrees trees = new RandomTrees(9);

  private static void assertSurvivesPrinting(Expr tree) {
    String text = ExpressionPrinter.print(tree);
    try {
      assertThat(ExpressionParser.parse(text, ORIGIN).tree()).as("%s", text).isEqualTo(tree);
    } catch (TeckelException e) {
      throw new AssertionError(text, e);
    }
  }

  @Test
  void printingAndParsingGivesTheTreeBack() {
    for (int round = 0; round < ROUNDS; round++) {
      assertSurvivesPrinting(trees.tree(4));
    }
  }

  @Test
  void mutatedTextGivesATreeOrADiagnostic() {
    Random random = new Random(10);
    for (int round = 0; round < 4 * ROUNDS; round++) {
      StringBuilder text = new StringBuilder(ExpressionPrinter.print(trees.tree(2)));
      int from = random.nextInt(text.length());
      int at = random.nextInt(text.length());
      text.replace(
          at,
          at + random.nextInt(4),
          text.substring(from, Math.min(text.length(), from + random.nextInt(6))));
      try {
        assertSurvivesPrinting(ExpressionParser.parse(text.toString(), ORIGIN).tree());
      } catch (TeckelException e) {
        assertThat(e.diagnostics()).singleElement().matches(error -> error.code().isPresent());
      }
    }
  }
}
