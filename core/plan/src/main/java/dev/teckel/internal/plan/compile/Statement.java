package dev.teckel.internal.plan.compile;

import dev.teckel.internal.plan.node.Query;
import java.util.List;

/**
 * One query that an engine is to run: a tree, pruned and rewritten, without shared nodes. It equals
 * only itself.
 */
public final class Statement {
  /** What becomes of the rows. */
  public enum Kind {
    /** They are kept as a table, for the statements that read it. */
    STORE,
    /** Planning waits for them, since a step's columns depend on them. */
    BARRIER,
    /** They are judged before anything is written. */
    CHECK,
    /** They go back to the caller. */
    FETCH,
    WRITE
  }

  private final Kind kind;
  private final String subject;
  private final Query query;
  private final List<Statement> reads;
  private final List<Statement> usesUp;

  Statement(Kind kind, String subject, Query query, List<Statement> reads, List<Statement> usesUp) {
    this.kind = kind;
    this.subject = subject;
    this.query = query;
    this.reads = List.copyOf(reads);
    this.usesUp = List.copyOf(usesUp);
  }

  public Kind kind() {
    return kind;
  }

  /** The table that it stores, or the asset that it serves. */
  public String subject() {
    return subject;
  }

  public Query query() {
    return query;
  }

  /** The stores whose tables it reads, which must have run before it. */
  public List<Statement> reads() {
    return reads;
  }

  /** Those among them whose tables can be dropped after it. */
  public List<Statement> usesUp() {
    return usesUp;
  }
}
