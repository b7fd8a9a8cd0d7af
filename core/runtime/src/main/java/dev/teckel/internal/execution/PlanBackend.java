package dev.teckel.internal.execution;

import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.isNull;
import static dev.teckel.internal.plan.scalar.Scalars.or;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.backend.BackendContext;
import dev.teckel.backend.DirectOutput;
import dev.teckel.backend.Increments;
import dev.teckel.backend.Streams;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.execution.increment.PlanIncrements;
import dev.teckel.internal.execution.increment.PlanRuns;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.SchemaText;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Columns;
import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.compile.PlanCompiler;
import dev.teckel.internal.plan.compile.Program;
import dev.teckel.internal.plan.compile.Statement;
import dev.teckel.internal.plan.compile.Statement.Kind;
import dev.teckel.internal.plan.lower.Lowerings;
import dev.teckel.internal.plan.lower.Planning;
import dev.teckel.internal.plan.node.InputTable;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.print.PlanPrinter;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Texts;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.metadata.AssetMetadata;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.combine.JoinType;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.source.rows.Sample;
import dev.teckel.model.type.Rows;
import dev.teckel.model.type.StructType;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A backend whose frames are lazy plans, so that a chain of steps reaches the engine as one query.
 */
public final class PlanBackend implements RelationBackend {
  private record Audit(String asset, Query query, Consumer<List<@Nullable Object>> judge) {}

  private final PlanEngine engine;
  private final BackendContext context;
  private final PlanCompiler compiler;
  private final RunConnectors connectors;
  private final PlanInputs inputs;
  private final StatementRunner runner;
  private final PlanIncrements increments;
  private final Optional<PlanStreams> streams;
  private final Queue<Statement> barriers = new ConcurrentLinkedQueue<>();
  private final Set<Statement> explained = ConcurrentHashMap.newKeySet();
  private final Queue<Audit> audits = new ConcurrentLinkedQueue<>();
  private final AtomicInteger lookups = new AtomicInteger();

  public PlanBackend(PlanEngine engine, BackendContext context) {
    this.engine = engine;
    this.context = context;
    compiler =
        new PlanCompiler(engine.ordering(), engine.rules(), context.cache().autoCacheThreshold());
    connectors = RunConnectors.of(context);
    inputs = new PlanInputs(engine, connectors, EnginePlanning::new);
    runner = new StatementRunner(engine, inputs);
    increments = new PlanIncrements(new Runs(), inputs, connectors);
    this.streams =
        engine
            .streams()
            .map(
                streaming ->
                    new PlanStreams(
                        streaming,
                        query -> runner.ready(compiler.compile(Kind.WRITE, "a stream", query)),
                        frame -> converted(frame, Texts::withoutIntervals)));
  }

  @Override
  public boolean takesConnectors() {
    return true;
  }

  @Override
  public String name() {
    return engine.name();
  }

  @Override
  public Relation readInput(InputSource input) {
    return increments.read(input);
  }

  @Override
  public Optional<Increments<Relation>> increments() {
    return Optional.of(increments);
  }

  @Override
  public Relation apply(Source source, Map<String, Relation> assets) {
    Planning planning = new EnginePlanning(source.name());
    Relation result =
        streams
            .filter(flowing -> flowing.readsStream(source, assets))
            .map(flowing -> flowing.apply(source, assets, planning))
            .orElseGet(() -> Lowerings.lower(source, assets, planning));
    if (source instanceof Sample sample && result.hasTotalOrder()) {
      // It draws by the rows' ordinals.
      inputs.keepOrdinals(result.plan(), sample.seed().isPresent());
    }
    engine.planned(source.origin().asset(), result);
    increments.planned(source.name(), result);
    return result;
  }

  @Override
  public Optional<Streams<Relation>> streams() {
    return streams.map(flowing -> flowing);
  }

  @Override
  public void writeOutput(Relation frame, OutputSource output) {
    stage(frame, output);
  }

  @Override
  public OptionalLong stage(Relation frame, OutputSource output) {
    return increments.write(frame, output, this::writeFiles);
  }

  private OptionalLong writeFiles(Relation frame, OutputSource output) {
    return write(
        frame, output, (query, schema) -> OptionalLong.of(engine.write(query, schema, output)));
  }

  private OptionalLong write(
      Relation frame, OutputSource output, BiFunction<Query, StructType, OptionalLong> sink) {
    Relation written = written(frame, output);
    return runner.run(
        compiler.compile(Kind.WRITE, output.name(), written.orderedQuery()),
        query -> sink.apply(query, written.columns().schema()));
  }

  private static Relation written(Relation frame, OutputSource output) {
    return BlankLines.refused(converted(frame, Texts::withoutIntervals), output);
  }

  @Override
  public Optional<DirectOutput<Relation>> directOutput(
      OutputSource output, List<InputSource> inputs) {
    return engine.directOutput(output, inputs, (rows, work) -> write(rows, output, work));
  }

  @Override
  public Relation share(Relation frame) {
    return frame.shared();
  }

  @Override
  public void prepare(List<Relation> frames) {
    List<Query> queries =
        Stream.concat(
                frames.stream().map(Relation::orderedQuery), audits.stream().map(Audit::query))
            .toList();
    compiler.expect(queries);
    if (inputs.awaitsRows()) {
      Program.of(queries.stream().map(query -> compiler.compile(Kind.FETCH, "", query)).toList())
          .statements()
          .forEach(statement -> inputs.announce(statement.query().plan()));
    }
  }

  @Override
  public void verify() {
    for (Audit audit = audits.poll(); audit != null; audit = audits.poll()) {
      runner.run(compile(audit), engine::fetch).forEach(audit.judge());
    }
  }

  private Statement compile(Audit audit) {
    return compiler.compile(Kind.CHECK, audit.asset(), increments.merged(audit.query()));
  }

  @Override
  public Rows fetch(Relation frame, int limit) {
    Query query = increments.merged(head(frame, limit));
    Statement rows = compiler.compile(Kind.FETCH, frame.columns().asset(), query);
    return new Rows(schema(frame), runner.run(rows, engine::fetch));
  }

  private static Query head(Relation frame, int limit) {
    Relation first =
        frame.on(new Plan.Limit(frame.plan(), frame.order(), 0, OptionalLong.of(limit)));
    return converted(
            first,
            value -> value.type().isNumeric() || value.type() == BOOLEAN ? value : Texts.of(value))
        .orderedQuery();
  }

  private static Relation converted(Relation frame, UnaryOperator<Scalar> convert) {
    Projection projection = new Projection();
    return projection.show(
        frame,
        frame.columns().all().stream()
            .map(column -> column.with(projection.symbol(convert.apply(column.symbol()))))
            .toList());
  }

  @Override
  public Relation lookup(
      Origin origin, Relation frame, ColumnName key, Rows table, boolean dropUnmatched) {
    String name = "teckel_lookup" + lookups.incrementAndGet();
    engine.load(name, table);
    Symbol found = new Symbol(STRING);
    Column value = Column.of(table.schema().fields().get(1).name(), new Symbol(STRING));
    Map<Symbol, Integer> positions = new LinkedHashMap<>();
    positions.put(found, 0);
    positions.put(value.symbol(), 1);
    Scalar wanted = Texts.of(frame.columns().resolve(key, origin).symbol());
    Relation joined =
        frame.on(
            new Plan.Join(
                JoinType.LEFT,
                frame.plan(),
                new Plan.Stored(name, positions),
                equal(wanted, found)));
    return joined
        .filter(dropUnmatched ? or(isNull(wanted), isNotNull(found)) : TRUE)
        .showing(Columns.put(frame.columns().all(), value))
        .finish(origin);
  }

  /** A store is shown before the first query that reads it. */
  @Override
  public Optional<String> explain(Relation frame) {
    Statement write = compileWrite(converted(frame, Texts::withoutIntervals), "");
    StringJoiner text = new StringJoiner(";\n\n", "", ";");
    for (Statement statement : Program.of(List.of(write)).statements()) {
      if (explained.add(statement)) {
        Optional<String> table =
            Optional.of(statement.subject()).filter(name -> !statement.equals(write));
        text.add(engine.explain(table, inputs.mention(statement.query())));
      }
    }
    return Optional.of(text.toString());
  }

  @Override
  public Optional<String> explainPlan(List<Relation> checks, Map<OutputSource, Relation> outputs) {
    List<Statement> statements = new ArrayList<>(barriers);
    audits.forEach(audit -> statements.add(compile(audit)));
    for (Relation check : checks) {
      statements.add(compiler.compile(Kind.CHECK, check.columns().asset(), check.orderedQuery()));
    }
    outputs.forEach(
        (output, frame) -> statements.add(compileWrite(written(frame, output), output.name())));
    return Optional.of(PlanPrinter.of(Program.of(statements)));
  }

  private Statement compileWrite(Relation frame, String asset) {
    Query query = frame.orderedQuery();
    return compiler.compile(
        Kind.WRITE,
        asset,
        streams
            .filter(flowing -> flowing.isStream(frame))
            .map(flowing -> flowing.repeated(query))
            .orElse(query));
  }

  @Override
  public OptionalDouble progress() {
    return engine.progress();
  }

  @Override
  public void cancel() {
    engine.cancel();
    connectors.cancel();
  }

  @Override
  public void close() {
    try {
      connectors.close();
    } finally {
      engine.close();
    }
  }

  private final class Runs implements PlanRuns {
    @Override
    public List<List<@Nullable Object>> fetch(Relation rows, int limit) {
      return runner.run(
          compiler.compile(Kind.FETCH, rows.columns().asset(), head(rows, limit)), engine::fetch);
    }

    @Override
    public void write(Relation rows, Origin origin, Path file) {
      writeFiles(
          rows,
          new OutputSource(
              origin, "parquet", file.toString(), WriteMode.ERROR, Map.of(), AssetMetadata.NONE));
    }

    @Override
    public Relation stored(Relation rows) {
      Relation stored = rows.on(new Plan.Shared(rows.plan(), rows.plan().outputs(), true));
      // A store with one reader would be dropped after it.
      prepare(List.of(stored, stored));
      return stored;
    }

    @Override
    public InputTable open(Origin origin, StructType columns, List<Path> files) {
      return new ScannedFiles(
          inputs.open(
              new InputSource(origin, "parquet", "", Map.of("schema", SchemaText.of(columns))),
              files.stream()
                  .map(
                      file ->
                          new InputFile(
                              file,
                              "the state of `" + origin.asset() + "`",
                              file.toFile().length(),
                              List.of()))
                  .toList()));
    }
  }

  private final class EnginePlanning implements Planning {
    private final String asset;

    EnginePlanning(String asset) {
      this.asset = asset;
    }

    @Override
    public Instant now() {
      return context.now();
    }

    @Override
    public boolean takesHints() {
      return engine.takesHints();
    }

    @Override
    public void report(Diagnostic diagnostic) {
      context.report(diagnostic);
    }

    @Override
    public Rows fetch(Relation relation, int limit) {
      Statement barrier =
          compiler.compile(Kind.BARRIER, asset, increments.merged(head(relation, limit)));
      barriers.add(barrier);
      return new Rows(schema(relation), runner.run(barrier, engine::fetch));
    }

    @Override
    public void audit(Relation relation, Consumer<List<@Nullable Object>> judge) {
      audits.add(new Audit(asset, head(relation, 1), judge));
    }

    @Override
    public SqlResult describe(Sql step, Map<String, StructType> views) {
      return engine.describe(step, views);
    }
  }
}
