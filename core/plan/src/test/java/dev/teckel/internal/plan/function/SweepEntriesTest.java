package dev.teckel.internal.plan.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.model.source.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The sweep of {@code testing/benchmarks} leaves nothing out. */
class SweepEntriesTest {
  private static final Path ENTRIES =
      Path.of(System.getProperty("teckel.repository"), "testing/benchmarks/sweeps/entries.txt");

  @Test
  void everyFunctionAndTransformationHasAnEntry() throws IOException {
    Stream<String> functions =
        Stream.of(Catalogue.Family.values())
            .flatMap(family -> family.definitions().stream())
            .map(definition -> definition.names().get(0));
    Stream<String> steps =
        Stream.of(Source.class.getPermittedSubclasses())
            .map(Class::getSimpleName)
            .map(type -> Character.toLowerCase(type.charAt(0)) + type.substring(1));
    Set<String> entered =
        Files.readAllLines(ENTRIES).stream()
            .map(line -> line.split("[ /]", 2)[0])
            .collect(Collectors.toSet());

    assertThat(Stream.concat(functions, steps).filter(name -> !entered.contains(name)))
        .as("what needs a line in " + ENTRIES)
        .isEmpty();
  }
}
