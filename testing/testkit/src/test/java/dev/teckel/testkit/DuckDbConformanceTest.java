package dev.teckel.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.backend.BackendProvider;
import java.util.List;
import java.util.ServiceLoader;
import java.util.regex.Pattern;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every case on DuckDB, or those in whose name the pattern of {@code -Dcases} is found. */
class DuckDbConformanceTest {
  @TestFactory
  List<DynamicTest> cases() {
    String pattern =
        System.getProperty("cases", "")
            .replaceFirst("^(.*conformance/)?cases/", "")
            .replaceFirst("\\.yaml$", ":");
    List<DynamicTest> tests =
        ConformanceSuite.on(duckDb()).only(Pattern.compile(pattern).asPredicate()).tests().toList();
    assertThat(tests).as("the cases that match `%s`", pattern).isNotEmpty();
    return tests;
  }

  static BackendProvider duckDb() {
    return ServiceLoader.load(BackendProvider.class).stream()
        .map(ServiceLoader.Provider::get)
        .filter(provider -> provider.name().equals("duckdb"))
        .findFirst()
        .orElseThrow();
  }
}
