package dev.teckel.internal.lsp.analysis;

import dev.teckel.backend.Backend;
import dev.teckel.backend.BackendContext;
import dev.teckel.internal.common.Diagnostics;
import dev.teckel.internal.execution.RelationBackend;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.job.JobSession;
import dev.teckel.internal.job.Providers;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.lower.Lowerings;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.tools.survey.DeclaredInput;
import dev.teckel.internal.tools.survey.PipelineAnalysis;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.columns.AddColumns;
import dev.teckel.model.source.columns.CastColumns;
import dev.teckel.model.source.columns.Conditional;
import dev.teckel.model.source.columns.DropColumns;
import dev.teckel.model.source.columns.FillNa;
import dev.teckel.model.source.columns.RenameColumns;
import dev.teckel.model.source.columns.Replace;
import dev.teckel.model.source.columns.Window;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.source.rows.Distinct;
import dev.teckel.model.source.rows.DropNa;
import dev.teckel.model.source.rows.OrderBy;
import dev.teckel.model.source.rows.Where;
import dev.teckel.model.type.Rows;
import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lowers steps as every backend does, and reads no data. What only data can tell comes from a
 * {@link Description}, and an asset is refused for the time that one takes.
 */
final class EditorBackend implements RelationBackend {
  static final String ENGINE = "duckdb";
  private static final Pattern PLACE = Pattern.compile("(?i)\\.(?:ya?ml|sql|json):\\d+:\\d+");

  private final Snapshot snapshot;
  private final PipelineMemory memory;
  private final BackendContext context;
  private final boolean lenient;
  private @Nullable Backend<Relation> engine;

  /**
   * @param lenient whether an asset with an error gets its likeliest columns
   */
  EditorBackend(Snapshot snapshot, BackendContext context, boolean lenient) {
    this.snapshot = snapshot;
    this.memory = snapshot.memory();
    this.context = context;
    this.lenient = lenient;
  }

  /** A failure that is no mistake of the document's. */
  static TeckelException notNow(String reason) {
    return TeckelException.failed(Diagnostic.error(ErrorCode.UNSUPPORTED, reason));
  }

  @Override
  public String name() {
    return snapshot.backendName();
  }

  @Override
  public boolean takesConnectors() {
    return true;
  }

  @Override
  public Relation readInput(InputSource input) {
    // Asking for the scratch folder makes it, which an ordinary edit need not.
    if (input.path().endsWith(DeclaredInput.NO_ROWS)
        && input.path().startsWith(context.scratch() + File.separator)) {
      return declared(input);
    }
    return orLikeliest(
        input.name(),
        Optional.empty(),
        () -> {
          if (input.path().matches("/(dev|proc)/(?!shm/).*|(.*/)?-")) {
            throw notNow("input `" + input.name() + "` is a pipe or a device");
          }
          Workspace workspace = snapshot.workspace();
          Description reading =
              memory.describe(
                  new Description.Task(
                      input.origin(),
                      List.of(input.format(), input.path(), input.options()).toString(),
                      snapshot.jobs(),
                      () -> FileStamps.of(input, workspace),
                      session ->
                          RelationBackend.of(session.backend(Optional.empty()))
                              .orElseThrow()
                              .readInput(input)));
          return replay(reading.soon(), input.origin());
        });
  }

  /** The analysis has made an empty file for an input that only declares its columns. */
  private static Relation declared(InputSource input) {
    List<Column> columns =
        DeclaredInput.schema(input.origin(), input.options()).orElseThrow().fields().stream()
            .map(field -> Column.of(field.name(), new Symbol(field.type())))
            .toList();
    return Description.standIn(
        input.origin(), columns, List.of(SortKey.ascending(Symbol.ordinal())));
  }

  private Relation replay(Optional<Description.Outcome> outcome, Origin origin) {
    if (outcome.isEmpty()) {
      snapshot.noteWaiting();
      throw notNow("the data of `" + origin.asset() + "` is still being read");
    }
    return outcome.get().replay(origin, context::report);
  }

  @Override
  public Relation apply(Source step, Map<String, Relation> assets) {
    boolean keepsColumns =
        step instanceof Where
            || step instanceof OrderBy
            || step instanceof Distinct
            || step instanceof AddColumns
            || step instanceof Window
            || step instanceof Conditional
            || step instanceof CastColumns
            || step instanceof FillNa
            || step instanceof DropNa
            || step instanceof Replace
            || step instanceof DropColumns
            || step instanceof RenameColumns;
    Optional<Relation> source =
        step.dependencies().stream()
            .filter(first -> keepsColumns)
            .findFirst()
            .map(first -> assets.get(first.name()));
    return orLikeliest(
        step.name(),
        source,
        () -> {
          try {
            return lowered(step, assets);
          } catch (DryPlanning.EngineNeeded barrier) {
            return step instanceof Sql sql && sql.isNative()
                ? describedByEngine(sql, assets)
                : fromRows(step);
          }
        });
  }

  /** An edit lowers again only the steps that it has changed or moved, and those behind them. */
  private Relation lowered(Source step, Map<String, Relation> assets) {
    List<Relation> sources =
        step.dependencies().stream().map(source -> assets.get(source.name())).toList();
    PipelineMemory.Lowered known = memory.lowered.get(step.name());
    if (known == null || !known.isOf(step, sources)) {
      DryPlanning planning = new DryPlanning(context.now());
      known =
          new PipelineMemory.Lowered(
              step, sources, Lowerings.lower(step, assets, planning), planning.said());
      memory.lowered.put(step.name(), known);
    }
    known.said().forEach(context::report);
    return known.result();
  }

  private Relation orLikeliest(
      String asset, Optional<Relation> source, Supplier<Relation> planning) {
    try {
      Relation relation = planning.get();
      if (!lenient) {
        memory.remember(asset, relation);
      }
      return relation;
    } catch (RuntimeException failure) {
      return memory
          .lastKnown(asset)
          .or(() -> source)
          .filter(likeliest -> lenient)
          .orElseThrow(() -> failure);
    }
  }

  /** The engine needs only the columns of the views. */
  private Relation describedByEngine(Sql step, Map<String, Relation> assets) {
    if (!name().equalsIgnoreCase(ENGINE)) {
      throw notNow(
          "the query of `"
              + step.name()
              + "` is for another engine, and `validate --backend "
              + name()
              + "` would check it");
    }
    return engine().apply(step, assets);
  }

  private Relation fromRows(Source step) {
    Pipeline whole = snapshot.pipeline().orElseThrow();
    Pipeline part = PipelineParts.leadingTo(List.of(step.name()), whole, List.of());
    Optional<Description> earlier = memory.description(step.name());
    if (lenient && earlier.isPresent()) {
      // Its text may be a mended one, which must not displace the reading of the true one.
      return replay(earlier.get().soon(), step.origin());
    }
    List<Description> inputs =
        part.inputs().stream().flatMap(input -> memory.description(input.name()).stream()).toList();
    List<FileStamps> files = inputs.stream().flatMap(input -> input.stamps().stream()).toList();
    String placed = part.transformations().toString();
    String key =
        PLACE.matcher(placed).replaceAll("")
            + inputs.stream().map(input -> input.task().key()).toList()
            + files;
    FileStamps size =
        new FileStamps(
            List.of(placed),
            files.stream().mapToLong(FileStamps::bytes).sum(),
            files.stream().allMatch(FileStamps::plain));
    Consumer<JobSession> protection = snapshot.protection(whole);
    Description.Task task =
        new Description.Task(
            step.origin(),
            key,
            snapshot.jobs(),
            () -> size,
            session -> planned(step.name(), part, protection, session));
    Description reading = memory.describe(task);
    // An error holds places, so it does not outlast a move of the text.
    if (reading.now().filter(outcome -> outcome.failure().isPresent()).isPresent()
        && !reading.stamps().equals(Optional.of(size))) {
      reading = memory.start(task);
    }
    return replay(earlier.isEmpty() ? reading.soon() : reading.now(), step.origin());
  }

  private static Relation planned(
      String asset, Pipeline part, Consumer<JobSession> protection, JobSession session) {
    protection.accept(session);
    Map<String, Relation> relations = new HashMap<>();
    PipelineAnalysis analysis = AssetColumns.analyze(session, part, relations::put);
    Diagnostics.refuse(analysis.unused());
    return Optional.ofNullable(relations.get(asset))
        .orElseThrow(() -> notNow(analysis.skipped().get(0).reason()));
  }

  private synchronized Backend<Relation> engine() {
    if (engine == null) {
      engine =
          new Providers(List.of())
              .find(ENGINE)
              .flatMap(provider -> RelationBackend.of(provider.open(context)))
              .orElseThrow();
    }
    return engine;
  }

  /** Validation writes no rows to a scratch file, to learn which patterns the engine refuses. */
  @Override
  public void writeOutput(Relation frame, OutputSource output) {
    if (name().equalsIgnoreCase(ENGINE)) {
      engine().writeOutput(frame, output);
    }
  }

  @Override
  public Rows fetch(Relation frame, int limit) {
    throw notNow("no rows are computed while editing");
  }

  @Override
  public synchronized void close() {
    if (engine != null) {
      engine.close();
    }
  }
}
