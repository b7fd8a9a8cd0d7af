package dev.teckel.spark;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.testkit.ConformanceSuite;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class SparkConformanceIT {
  /** What docs/spark.md lists as beyond Spark. */
  private static final Set<String> REFUSED =
      Set.of(
          "files/near-misses: reading-nanoseconds-warns",
          "files/near-misses: append-refuses-to-cut-nanoseconds");

  @TestFactory
  Stream<DynamicTest> cases() {
    return ConformanceSuite.on(new SparkProvider())
        .withOptions(List.of("--backend-option", "spark_connect_url=" + Runs.SHARED_SERVER))
        .tests()
        .map(test -> REFUSED.contains(test.getDisplayName()) ? refused(test) : test);
  }

  private static DynamicTest refused(DynamicTest test) {
    return DynamicTest.dynamicTest(
        test.getDisplayName(),
        () ->
            assertThatThrownBy(test.getExecutable()::execute)
                .hasMessageContaining("error[E-X-UNSUPPORTED]"));
  }
}
