package dev.teckel.internal.lsp.analysis;

import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.lower.Planning;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.type.Rows;
import dev.teckel.model.type.StructType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lets one step be lowered, unless that takes an engine. */
final class DryPlanning implements Planning {
  /** The step's columns depend on rows, or on a query that only the engine understands. */
  static final class EngineNeeded extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final Instant now;
  private final List<Diagnostic> said = new ArrayList<>();

  DryPlanning(Instant now) {
    this.now = now;
  }

  List<Diagnostic> said() {
    return List.copyOf(said);
  }

  @Override
  public Instant now() {
    return now;
  }

  @Override
  public void report(Diagnostic diagnostic) {
    said.add(diagnostic);
  }

  @Override
  public boolean takesHints() {
    return false;
  }

  @Override
  public Rows fetch(Relation relation, int limit) {
    throw new EngineNeeded();
  }

  /** Audits are for a run. */
  @Override
  public void audit(Relation relation, Consumer<List<@Nullable Object>> judge) {}

  @Override
  public SqlResult describe(Sql step, Map<String, StructType> views) {
    throw new EngineNeeded();
  }
}
