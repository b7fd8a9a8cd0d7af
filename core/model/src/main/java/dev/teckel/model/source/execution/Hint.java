package dev.teckel.model.source.execution;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.Source;
import java.util.List;

/** Advises the engine, and changes no row (§8.45). */
public record Hint(Origin origin, AssetRef from, List<Advice> hints) implements Source {
  public Hint {
    hints = List.copyOf(hints);
  }

  /** One hint. */
  public record Advice(Span span, String name, List<Expression> parameters) {
    public Advice {
      parameters = List.copyOf(parameters);
    }
  }

  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
