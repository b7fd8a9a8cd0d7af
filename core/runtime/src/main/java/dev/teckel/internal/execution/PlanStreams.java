package dev.teckel.internal.execution;

import dev.teckel.backend.Streams;
import dev.teckel.internal.common.NativeAdvice;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.compile.PlanCompiler;
import dev.teckel.internal.plan.lower.Lowerings;
import dev.teckel.internal.plan.lower.Planning;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.stream.Draws;
import dev.teckel.internal.plan.stream.Flows;
import dev.teckel.model.StreamingInput;
import dev.teckel.model.StreamingOutput;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.query.QueryTree;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.SchemaColumn;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.columns.CastColumns;
import dev.teckel.model.source.columns.Parse;
import dev.teckel.model.source.columns.SchemaEnforce;
import dev.teckel.model.source.combine.Union;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.source.rows.Distinct;
import dev.teckel.model.type.Rows;
import dev.teckel.model.type.StructType;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Streams as plans. A stream is a leaf without order, and its steps have their usual lowerings,
 * whose operators {@link Flows} then judges.
 */
final class PlanStreams implements Streams<Relation> {
  private final StreamEngine engine;
  private final UnaryOperator<Query> ready;
  private final UnaryOperator<Relation> writable;
  private final Flows flows = new Flows();
  private final Draws draws = new Draws();
  private final Set<String> queries = ConcurrentHashMap.newKeySet();
  private final AtomicInteger tableCount = new AtomicInteger();
  private final Map<String, Relation> snapshots = new ConcurrentHashMap<>();

  /**
   * Streams that share the stored results of a run's batches.
   *
   * @param ready compiles a query, and stores what it reads
   * @param writable gives a relation the types that can be written
   */
  PlanStreams(StreamEngine engine, UnaryOperator<Query> ready, UnaryOperator<Relation> writable) {
    this.engine = engine;
    this.ready = ready;
    this.writable = writable;
  }

  @Override
  public Relation read(StreamingInput input) {
    String table = newTable();
    List<Column> columns =
        engine.open(table, input).fields().stream()
            .map(field -> Column.of(field.name(), new Symbol(field.type())))
            .toList();
    flows.source(table);
    return reading(table, columns).finish(input.origin());
  }

  private String newTable() {
    return "stream" + tableCount.incrementAndGet();
  }

  private static Relation reading(String table, List<Column> columns) {
    Map<Symbol, Integer> positions = new LinkedHashMap<>();
    columns.forEach(column -> positions.put(column.symbol(), positions.size()));
    return Relation.of(new Plan.Stored(table, positions), columns, List.of());
  }

  boolean isStream(Relation frame) {
    return flows.isStream(frame.plan());
  }

  boolean readsStream(Source step, Map<String, Relation> assets) {
    return step.dependencies().stream()
        .map(asset -> assets.get(asset.name()))
        .anyMatch(frame -> frame != null && isStream(frame));
  }

  /** Applies a step that reads a stream. */
  Relation apply(Source step, Map<String, Relation> assets, Planning planning) {
    if (step instanceof Sql sql && !sql.isNative()) {
      queries.add(step.name());
    }
    return advising(() -> lower(step, assets, planning));
  }

  /** The engine may stream a query that the plan cannot. */
  private <T> T advising(Supplier<T> action) {
    try {
      return action.get();
    } catch (TeckelException refusal) {
      throw refusal.diagnostics().get(0).asset().filter(queries::contains).isPresent()
          ? NativeAdvice.on(refusal)
          : refusal;
    }
  }

  private Relation lower(Source step, Map<String, Relation> assets, Planning planning) {
    Map<String, Relation> inputs = new HashMap<>();
    for (AssetRef asset : step.dependencies()) {
      Relation frame = Objects.requireNonNull(assets.get(asset.name()), asset.name());
      inputs.put(
          asset.name(),
          isStream(frame)
              ? shallow(frame)
              : snapshots.computeIfAbsent(asset.name(), name -> snapshot(frame)));
    }
    Relation result = Lowerings.lower(step, inputs, new StreamPlanning(step, planning));
    if (step instanceof Distinct
        || (step instanceof Union union && !union.all())
        || (step instanceof Sql sql
            && endsInDistinct(sql)
            && result.plan() instanceof Plan.Aggregate)) {
      return deduplicated(result, step.origin());
    }
    flows.check(result, step.origin());
    return result;
  }

  private static boolean endsInDistinct(Sql step) {
    QueryTree query = step.tree().orElse(null);
    while (query instanceof QueryTree.With with) {
      query = with.body();
    }
    return (query instanceof QueryTree.Block block && block.distinct())
        || (query instanceof QueryTree.Compound union && !union.all());
  }

  /** A plan is cut where it grows deep, which for a stream would only add a node to repeat. */
  private static Relation shallow(Relation stream) {
    return new Relation(stream.plan(), stream.columns(), stream.order(), stream.outer(), 0);
  }

  /** A batch is stored before the streams start, so that it is computed once and stays as it is. */
  private static Relation snapshot(Relation batch) {
    Plan stored =
        new Plan.Shared(batch.plan(), batch.columns().symbols().stream().distinct().toList(), true);
    return batch.unordered().on(stored);
  }

  /**
   * The lowerings remove repeats by grouping, or by numbering the rows of each key. On a stream
   * neither could ever give a row out, whereas the first row of a key is final when it comes.
   */
  private Relation deduplicated(Relation lowered, Origin step) {
    if (lowered.plan() instanceof Plan.Aggregate grouped) {
      return firstOfEach(lowered.on(grouped.input()), grouped.keys(), step);
    }
    if (lowered.plan() instanceof Plan.Filter first
        && first.input() instanceof Plan.Window numbered) {
      return firstOfEach(
          lowered.on(numbered.input()),
          numbered.measures().values().iterator().next().partition(),
          step);
    }
    throw new IllegalStateException("repeats are removed in a way that is not known here");
  }

  private Relation firstOfEach(Relation rows, List<Symbol> keys, Origin step) {
    List<Symbol> symbols =
        Stream.concat(rows.columns().symbols().stream(), keys.stream()).distinct().toList();
    String table = newTable();
    flows.deduplicated(table, rows.plan(), step);
    Query stream = repeated(new Query(rows.plan(), symbols));
    draws.view(table, stream.plan());
    engine.deduplicate(table, ready.apply(stream), keys.stream().map(symbols::indexOf).toList());
    Map<Symbol, Integer> positions = new LinkedHashMap<>();
    symbols.forEach(symbol -> positions.put(symbol, positions.size()));
    return Relation.of(new Plan.Stored(table, positions), rows.columns().all(), List.of())
        .finish(step);
  }

  @Override
  public Runnable prepare(Relation stream, StreamingOutput output) {
    advising(
        () -> {
          flows.check(stream.plan(), output);
          return stream;
        });
    Relation written = BlankLines.refused(writable.apply(stream), output);
    Query query = repeated(written.query());
    draws.run(query.plan(), output.origin());
    return engine.prepare(ready.apply(query), written.columns().schema(), output);
  }

  /**
   * The query with a copy of each shared stream for each reader, since a stream cannot be stored.
   */
  Query repeated(Query query) {
    return PlanCompiler.repeating(query, flows::isStream);
  }

  /** Refuses a lowering's requests for rows. */
  private final class StreamPlanning implements Planning {
    private final Source step;

    private final Planning planning;

    StreamPlanning(Source step, Planning planning) {
      this.planning = planning;
      this.step = step;
    }

    @Override
    public boolean takesHints() {
      return planning.takesHints();
    }

    @Override
    public Instant now() {
      return planning.now();
    }

    @Override
    public void report(Diagnostic diagnostic) {
      planning.report(diagnostic);
    }

    @Override
    public Rows fetch(Relation relation, int limit) {
      if (isStream(relation)) {
        throw Flows.needsAll(step.origin(), "to learn its own columns");
      }
      return planning.fetch(relation, limit);
    }

    @Override
    public void audit(Relation relation, Consumer<List<@Nullable Object>> judge) {
      if (!isStream(relation)) {
        planning.audit(relation, judge);
      } else if (onlyCountsLosses()) {
        report(
            Diagnostic.note(
                    "asset `"
                        + step.name()
                        + "` turns values that do not fit into NULL, and on a stream does not count them")
                .at(step.origin()));
      } else {
        throw Flows.needsAll(step.origin(), "to check them before any is written");
      }
    }

    private boolean onlyCountsLosses() {
      return step instanceof Parse
          || step instanceof CastColumns
          || (step instanceof SchemaEnforce enforce
              && enforce.columns().stream().allMatch(SchemaColumn::nullable));
    }

    @Override
    public SqlResult describe(Sql query, Map<String, StructType> views) {
      return planning.describe(query, views);
    }
  }
}
