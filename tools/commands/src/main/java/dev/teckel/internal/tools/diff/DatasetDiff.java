package dev.teckel.internal.tools.diff;

import dev.teckel.internal.files.path.Credentials;
import dev.teckel.internal.runtime.run.Mask;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.internal.tools.AssetPlanner;
import dev.teckel.internal.tools.ToolContext;
import dev.teckel.internal.tools.look.InputEntry;
import dev.teckel.internal.tools.look.Inspection;
import dev.teckel.model.diagnostic.Diagnostic;
import java.util.List;
import java.util.function.Consumer;

/** Compares two datasets that a command line names. */
public final class DatasetDiff {
  private DatasetDiff() {}

  public static DiffResult of(
      ToolContext tools,
      InputEntry before,
      InputEntry after,
      DiffSettings settings,
      Consumer<Diagnostic> diagnostics) {
    return Inspection.open(
        tools,
        List.of(Inspection.withUsualOptions(before), Inspection.withUsualOptions(after)),
        diagnostics,
        planner -> compare(planner, before, after, settings));
  }

  private static <F> DiffResult compare(
      AssetPlanner<F> planner, InputEntry oldEntry, InputEntry newEntry, DiffSettings settings) {
    planner.plan(oldEntry.name());
    planner.plan(newEntry.name());
    NamedFrame<F> before = planner.frame(oldEntry.name());
    NamedFrame<F> after = planner.frame(newEntry.name());
    Mask mask = planner.context().log().mask();
    ColumnPairs columns = new ColumnPairs(before, after, settings);
    Difference difference =
        new Difference(
            Credentials.removed(oldEntry.path()) + " -> " + Credentials.removed(newEntry.path()),
            true,
            columns.changes(),
            new RowComparison<>(before, after, columns, settings, mask).run());
    return new DiffResult(List.of(difference), mask);
  }
}
