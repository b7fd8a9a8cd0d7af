package dev.teckel.internal.files.read;

import dev.teckel.internal.common.Fact;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What was detected in an input, gathered into one note. Safe to fill from several threads. */
public final class Findings {
  /**
   * One thing that no option said.
   *
   * @param option the option that would say it, as in {@code sep: ";"}; empty if none would
   */
  public record Finding(String what, String option) {}

  private final Map<Path, List<Finding>> byFile = new TreeMap<>();
  private final List<Finding> overall = new ArrayList<>();

  /** Something about one file. */
  public synchronized void add(InputFile file, Finding finding) {
    byFile.computeIfAbsent(file.path(), path -> new ArrayList<>()).add(finding);
  }

  /** Something that holds for the whole input. */
  public synchronized void add(Finding finding) {
    overall.add(finding);
  }

  /**
   * The note, unless nothing was detected. An option is offered only if it suits every file and
   * column.
   */
  public synchronized Optional<Diagnostic> note(Origin origin, int files) {
    Map<Finding, Integer> counts = new LinkedHashMap<>();
    byFile
        .values()
        .forEach(found -> found.forEach(finding -> counts.merge(finding, 1, Integer::sum)));
    overall.forEach(finding -> counts.put(finding, files));
    if (counts.isEmpty()) {
      return Optional.empty();
    }
    List<String> detected = new ArrayList<>();
    Map<String, Set<String>> options = new LinkedHashMap<>();
    counts.forEach(
        (finding, count) -> {
          detected.add(
              finding.what() + (count < files ? " (" + count + " of " + files + " files)" : ""));
          if (count >= files && !finding.option().isEmpty()) {
            String name = finding.option().substring(0, finding.option().indexOf(':'));
            options.computeIfAbsent(name, key -> new LinkedHashSet<>()).add(finding.option());
          }
        });
    String pins =
        options.values().stream()
            .filter(values -> values.size() == 1)
            .flatMap(Set::stream)
            .collect(Collectors.joining(", "));
    String found = "input `" + origin.asset() + "` has " + String.join(", ", detected);
    Diagnostic note =
        Diagnostic.note(found + (pins.isEmpty() ? "" : "; pin this with `" + pins + "`"))
            .at(new Origin(origin.asset(), Span.NONE));
    return Optional.of(
        pins.isEmpty() ? note : Fact.OPTIONS.add(Fact.FINDING.add(note, found), pins));
  }
}
