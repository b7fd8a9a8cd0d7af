package dev.teckel.internal.plan.shortcut;

import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.scalar.Builtin;
import java.util.List;

/**
 * The rules for an engine that has every {@link Builtin}. {@code ShortcutsTest} holds each to the
 * plan that it replaces.
 */
public final class Shortcuts {
  public static final List<PlanRule> RULES =
      List.of(
          BuiltinDates.RULE,
          SharedJson.RULE,
          BuiltinJson.RULE,
          BuiltinArrays.RULE,
          BuiltinNumbers.RULE,
          BuiltinPrintf.RULE,
          PlainText.RULE,
          NarrowDecimals.RULE,
          HashedLists.RULE,
          WidePlans.RULE);

  /** The engine cannot spill the rows that it keeps, so this one is apart from the others. */
  public static final PlanRule TOP_ROWS = TopRows.RULE;

  private Shortcuts() {}
}
