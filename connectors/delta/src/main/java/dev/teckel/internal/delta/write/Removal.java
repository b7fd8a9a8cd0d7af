package dev.teckel.internal.delta.write;

import dev.teckel.spi.Condition;
import java.util.List;
import java.util.Set;

/**
 * The files that an upsert or a {@code replaceWhere} removes, as they were found in one version.
 *
 * @param seen the ids of that version's files
 * @param removed those among them that go
 * @param reach true of at least the rows that go
 */
record Removal(Set<String> seen, Set<String> removed, Condition reach) {
  /** Whether a version with these files has the same rows to remove. */
  boolean holdsFor(List<LoggedFile> files, TableLayout layout) {
    return files.stream().filter(file -> removed.contains(file.id())).count() == removed.size()
        && files.stream()
            .noneMatch(file -> !seen.contains(file.id()) && file.mayHold(reach, layout));
  }
}
