package dev.teckel.internal.plan.lower;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.model.source.Source;
import dev.teckel.model.source.columns.Enrich;
import dev.teckel.model.source.execution.Custom;
import dev.teckel.model.source.rows.Assertion;
import dev.teckel.model.source.rows.Split;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LoweringsTest {
  /** The steps that the executor expresses as others, so that they never reach a backend. */
  private static final Set<Class<?>> EXPANDED =
      Set.of(Split.class, Assertion.class, Enrich.class, Custom.class);

  @Test
  void everyTransformationIsLoweredOrExpandedAndNeverBoth() {
    assertThat(Source.class.getPermittedSubclasses())
        .hasSize(45)
        .allSatisfy(
            type ->
                assertThat(Lowerings.of(type).isPresent())
                    .as(type.getSimpleName())
                    .isNotEqualTo(EXPANDED.contains(type)));
  }
}
