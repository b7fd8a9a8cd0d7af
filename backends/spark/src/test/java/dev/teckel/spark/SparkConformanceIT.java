package dev.teckel.spark;

import dev.teckel.internal.testkit.Refusals;
import dev.teckel.testkit.ConformanceSuite;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class SparkConformanceIT {
  @TestFactory
  Stream<DynamicTest> cases() {
    return Refusals.pinned(
        "spark",
        ConformanceSuite.on(new SparkProvider())
            .withOptions(List.of("--backend-option", "spark_connect_url=" + Runs.SHARED_SERVER)));
  }
}
