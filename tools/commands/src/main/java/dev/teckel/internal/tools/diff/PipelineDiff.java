package dev.teckel.internal.tools.diff;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.files.path.Credentials;
import dev.teckel.internal.job.JobSession;
import dev.teckel.internal.runtime.AssetFrames;
import dev.teckel.internal.runtime.PipelineExecutor;
import dev.teckel.internal.runtime.dag.Selection;
import dev.teckel.internal.runtime.run.Mask;
import dev.teckel.internal.runtime.run.RunContext;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.internal.tools.ToolContext;
import dev.teckel.internal.tools.Unknown;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Location;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the rows that a run would write with those that they would replace. */
public final class PipelineDiff<F> {
  private final AssetFrames<F> assets;
  private final RunContext context;
  private final DiffSettings settings;

  private PipelineDiff(AssetFrames<F> assets, RunContext context, DiffSettings settings) {
    this.assets = assets;
    this.context = context;
    this.settings = settings;
  }

  public static DiffResult of(
      ToolContext tools, DiffSettings settings, Consumer<Diagnostic> diagnostics) {
    return tools.open(
        diagnostics,
        session -> {
          JobSession.Prepared prepared = session.prepare();
          return new PipelineDiff<>(prepared.assets(), session.context(), settings)
              .compare(prepared.selection());
        });
  }

  private DiffResult compare(Selection selection) {
    List<OutputSource> outputs =
        selection.outputs().stream()
            .filter(output -> !(Location.of(output) instanceof Location.Pipe))
            .toList();
    if (!assets.backend().takesConnectors() || outputs.isEmpty()) {
      throw TeckelException.failed(
          Diagnostic.error(
                  ErrorCode.UNSUPPORTED,
                  "`diff` compares the outputs that this machine writes, and no streams or pipes")
              .withHelp(
                  "use the backend `duckdb`, `datafusion`, `polars` or `spark`, and a batch output"));
    }
    Mask mask = context.log().mask();
    if (settings.showPersonal()) {
      mask.revealPersonalData();
    }
    List<Difference> all = new ArrayList<>();
    new PipelineExecutor<>(assets)
        .rehearse(
            new Selection(outputs, selection.checks(), List.of()),
            frames -> {
              requireKey(frames.values());
              outputs.forEach(output -> all.add(compare(output, frames.get(output))));
            });
    return new DiffResult(all, mask);
  }

  private void requireKey(Collection<F> frames) {
    List<List<String>> names =
        frames.stream().map(frame -> assets.backend().schema(frame).names()).toList();
    if (!names.isEmpty() && names.stream().noneMatch(own -> holds(own, settings.key()))) {
      throw TeckelException.invalid(
          Diagnostic.error(
              ErrorCode.UNKNOWN_COLUMN, "no output has the key " + Unknown.listed(settings.key())));
    }
  }

  /**
   * @param rows none, if the run would leave the destination as it is
   */
  private Difference compare(OutputSource output, @Nullable F rows) {
    Replacement<F> change = new Replacement<>(assets, context, output, Optional.ofNullable(rows));
    NamedFrame<F> before = change.replaced();
    NamedFrame<F> after = change.written();
    ColumnPairs columns = new ColumnPairs(before, after, settings);
    List<String> key =
        Stream.of(settings.key(), change.upsertKeys())
            .filter(names -> !names.isEmpty() && holds(columns.names(), names))
            .findFirst()
            .orElse(List.of());
    return new Difference(
        output.name() + " at " + Credentials.removed(output.path()),
        change.exists(),
        columns.changes().stream().filter(change::shows).toList(),
        new RowComparison<>(before, after, columns, settings.withKey(key), context.log().mask())
            .run());
  }

  private static boolean holds(List<String> columns, List<String> key) {
    return key.stream().allMatch(name -> Names.matches(name, columns).size() == 1);
  }
}
