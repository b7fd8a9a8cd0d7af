package dev.teckel.internal.parser.expr;

import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Keeps the tables that are given to a template apart from those that its query names itself. One
 * reading of the query finds the names that both have, and a second gives the former an alias.
 */
final class GivenTables {
  private final Set<String> given = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> own = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> shared = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  /** Notes the name by which columns of a table are qualified. */
  void note(String name, boolean isGiven) {
    (isGiven ? given : own).add(name);
  }

  /** Ends the first reading, and tells whether a second is needed. */
  boolean settle() {
    given.stream().filter(own::contains).forEach(shared::add);
    return !shared.isEmpty();
  }

  /** What a given table goes by, if not by its name. */
  Optional<String> alias(String name) {
    return Optional.of("given " + name).filter(alias -> shared.contains(name));
  }
}
