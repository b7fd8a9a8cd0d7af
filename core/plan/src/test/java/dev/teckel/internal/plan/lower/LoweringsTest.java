package dev.teckel.internal.plan.lower;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.model.source.Source;
import org.junit.jupiter.api.Test;

class LoweringsTest {
  @Test
  void everyTransformationIsLoweredOrExpandedAndNeverBoth() {
    assertThat(Source.class.getPermittedSubclasses())
        .hasSize(45)
        .allSatisfy(
            type ->
                assertThat(Lowerings.of(type).isPresent())
                    .as(type.getSimpleName())
                    .isNotEqualTo(Lowerings.EXPANDED.contains(type)));
  }
}
