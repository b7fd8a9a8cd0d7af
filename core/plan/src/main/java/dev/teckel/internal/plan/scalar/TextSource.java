package dev.teckel.internal.plan.scalar;

import dev.teckel.model.diagnostic.Origin;

/** An input's column that is text only because inference found no type for all of it. */
public interface TextSource {
  /** Refuses to order the column at a place, if the order of its text is not that of its values. */
  void requireOrder(Origin at);
}
