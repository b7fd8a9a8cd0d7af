package dev.teckel.internal.plan.compile;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Statements in an order in which they can run, each store before its first reader. */
public record Program(List<Statement> statements) {
  public Program {
    statements = List.copyOf(statements);
  }

  /** Some statements, with the stores that they read. */
  public static Program of(List<Statement> wanted) {
    Set<Statement> all = new LinkedHashSet<>();
    wanted.forEach(statement -> add(statement, all));
    return new Program(List.copyOf(all));
  }

  private static void add(Statement statement, Set<Statement> all) {
    if (!all.contains(statement)) {
      statement.reads().forEach(store -> add(store, all));
      all.add(statement);
    }
  }
}
