package dev.teckel.internal.datafusion;

import dev.teckel.internal.testkit.Refusals;
import dev.teckel.testkit.ConformanceSuite;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class DataFusionConformanceIT {
  @TestFactory
  Stream<DynamicTest> cases() {
    return Refusals.pinned(
        "datafusion",
        ConformanceSuite.on(new DataFusionProvider())
            .withOptions(List.of("--backend-option", "warm=true")));
  }
}
