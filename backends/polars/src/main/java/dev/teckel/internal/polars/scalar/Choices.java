package dev.teckel.internal.polars.scalar;

import static dev.teckel.internal.polars.tree.Tree.when;

import dev.teckel.internal.polars.tree.Tree;
import java.util.List;

/** Chains of {@code when}. */
final class Choices {
  /** Polars nests the branches and walks them by recursion, so a long chain is cut into columns. */
  private static final int LONGEST = 32;

  private Choices() {}

  /** The value beside the first condition that is true. */
  static Tree first(List<Tree> conditions, List<Tree> values, Tree otherwise, Block block) {
    Tree rest = otherwise;
    for (int end = conditions.size(); end > 0; end -= LONGEST) {
      int start = Math.max(0, end - LONGEST);
      Tree chain = when(conditions.get(start), values.get(start));
      for (int i = start + 1; i < end; i++) {
        chain = chain.call("when", conditions.get(i)).call("then", values.get(i));
      }
      chain = chain.call("otherwise", rest);
      rest = start > 0 ? block.column(chain) : chain;
    }
    return rest;
  }
}
