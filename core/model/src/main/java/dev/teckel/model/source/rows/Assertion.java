package dev.teckel.model.source.rows;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.quality.Rejects;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.Source;
import java.util.List;
import java.util.Optional;

/** Checks every row, and fails, warns or drops where a rule is broken (§8.28). */
public record Assertion(
    Origin origin, AssetRef from, List<Rule> checks, OnFailure onFailure, Optional<Rejects> rejects)
    implements Source {
  public Assertion {
    checks = List.copyOf(checks);
  }

  /** What a broken rule does. */
  public enum OnFailure {
    FAIL,
    WARN,
    DROP
  }

  /** What a rule asks. */
  public enum Kind {
    NOT_NULL,
    UNIQUE,
    CONDITION
  }

  /** One rule: a condition, or a built-in rule on a column. */
  public record Rule(
      Span span,
      Kind kind,
      Optional<ColumnName> column,
      Optional<Expression> condition,
      Optional<String> description) {}

  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
