package dev.teckel.internal.plan.compile;

import dev.teckel.internal.plan.print.PlanPrinter;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole programs against the files in {@code plans}, which {@code -Dregenerate} writes anew. */
class PlanCompilerTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "pruning",
        "natural-order",
        "stored-once",
        "repeated-when-cheap",
        "repeated-lookup"
      })
  void compilesAsItsFileSays(String name) throws IOException {
    Compiled pipeline = Compiled.of(name);
    pipeline.expect("-- program\n" + PlanPrinter.of(pipeline.program()));
  }
}
