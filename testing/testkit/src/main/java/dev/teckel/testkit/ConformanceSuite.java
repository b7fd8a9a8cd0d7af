package dev.teckel.testkit;

import dev.teckel.backend.BackendProvider;
import dev.teckel.internal.testkit.Batches;
import dev.teckel.internal.testkit.CaseFiles;
import dev.teckel.internal.testkit.Judge;
import dev.teckel.internal.testkit.Product;
import dev.teckel.internal.testkit.Schedule;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * The conformance cases that this jar holds, run through the command line in this JVM. Return
 * {@link #tests()} from a {@code @TestFactory} method.
 */
public final class ConformanceSuite {
  private final BackendProvider backend;
  private final List<String> options;
  private final Predicate<String> selection;

  private ConformanceSuite(
      BackendProvider backend, List<String> options, Predicate<String> selection) {
    this.backend = backend;
    this.options = List.copyOf(options);
    this.selection = selection;
  }

  /** Every case. The provider opens a backend for each run, and two runs go on at a time. */
  public static ConformanceSuite on(BackendProvider backend) {
    return new ConformanceSuite(backend, List.of(), name -> true);
  }

  /** The same, with these words after each {@code teckel run}, as {@code --backend-option k=v}. */
  public ConformanceSuite withOptions(List<String> words) {
    return new ConformanceSuite(backend, words, selection);
  }

  /** Those of the cases whose name, such as {@code core/join: join-inner}, passes a test. */
  public ConformanceSuite only(Predicate<String> test) {
    return new ConformanceSuite(backend, options, selection.and(test));
  }

  /** One test for each case or expression. */
  public Stream<DynamicTest> tests() {
    return Schedule.tests(
        Batches.of(CaseFiles.packaged(), selection, new Judge(new Product(backend, options))));
  }
}
