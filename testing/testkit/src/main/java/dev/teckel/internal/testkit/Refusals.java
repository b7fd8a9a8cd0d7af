package dev.teckel.internal.testkit;

import dev.teckel.testkit.ConformanceSuite;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.DynamicTest;

/**
 * Runs the project's own backends through the suite, expecting the refusals that {@code
 * testing/conformance/refused} lists.
 */
public final class Refusals {
  private Refusals() {}

  /** The cases in whose names the pattern of {@code -Dcases} is found, or all. */
  public static Stream<DynamicTest> pinned(String backend, ConformanceSuite suite) {
    List<String> refused = of(backend);
    return suite
        .only(Pattern.compile(System.getProperty("cases", "")).asPredicate())
        .tests()
        .map(test -> refused.contains(test.getDisplayName()) ? refused(test) : test);
  }

  /** The names of the entries that a backend answers with {@code E-X-UNSUPPORTED}. */
  public static List<String> of(String backend) {
    try {
      return Files.readAllLines(
          Path.of(
              System.getProperty("teckel.repository"),
              "testing/conformance/refused",
              backend + ".txt"));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static DynamicTest refused(DynamicTest test) {
    return DynamicTest.dynamicTest(
        test.getDisplayName(),
        () -> {
          String message =
              String.valueOf(
                  Assertions.assertThrows(AssertionError.class, test.getExecutable()).getMessage());
          Assertions.assertTrue(message.contains("error[E-X-UNSUPPORTED]"), message);
        });
  }
}
