package dev.teckel.internal.polars;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.testkit.ConformanceSuite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every case on Polars, or those in whose name the pattern of {@code -Dcases} is found. */
class PolarsConformanceIT {
  @TestFactory
  Stream<DynamicTest> cases() throws IOException {
    List<String> refused =
        Files.readAllLines(
            Path.of(
                System.getProperty("teckel.repository"), "testing/conformance/refused/polars.txt"));
    String python = System.getenv().getOrDefault("TECKEL_PYTHON", "");
    return ConformanceSuite.on(new PolarsProvider())
        .withOptions(
            List.of("--backend-option", "warm=true", "--backend-option", "python=" + python))
        .only(Pattern.compile(System.getProperty("cases", "")).asPredicate())
        .tests()
        .map(test -> refused.contains(test.getDisplayName()) ? refused(test) : test);
  }

  private static DynamicTest refused(DynamicTest test) {
    return DynamicTest.dynamicTest(
        test.getDisplayName(),
        () ->
            assertThatThrownBy(test.getExecutable()::execute)
                .hasMessageContaining("error[E-X-UNSUPPORTED]"));
  }
}
