package dev.teckel.internal.plan.compile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.parser.PipelineParser;
import dev.teckel.internal.parser.expr.TypeParser;
import dev.teckel.internal.parser.input.CallCheck;
import dev.teckel.internal.parser.input.Document;
import dev.teckel.internal.parser.input.ParseOptions;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.lower.Lowerings;
import dev.teckel.internal.plan.lower.Planning;
import dev.teckel.internal.plan.node.InputTable;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.InputSource;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.type.Rows;
import dev.teckel.model.type.StructType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * A file of {@code plans}: some steps over a few tables, and below them the plan that is expected.
 * They are compiled without an engine and without data.
 */
public final class Compiled implements Planning, CallCheck {
  private static final Path FOLDER = Path.of("src/test/resources/plans");
  private static final String INPUTS =
      """
      version: "3.0"
      input:
        - {name: orders, format: csv, path: o, options: {schema: "id long, customer long, day date, amount double, note string"}}
        - {name: customers, format: csv, path: c, options: {schema: "key long, name string, since date"}}
        - {name: events, format: parquet, path: e, options: {schema: "id long, day date, kind string, ok boolean"}}
      """;

  private record Declared(
      Origin origin,
      StructType schema,
      boolean isCheapToRepeat,
      Layout layout,
      boolean skipsRows,
      OptionalLong rows)
      implements InputTable {}

  private final Path file;
  private final String steps;
  private final List<Relation> outputs = new ArrayList<>();
  private final List<Relation> audits = new ArrayList<>();

  private Compiled(Path file) throws IOException {
    this.file = file;
    steps = Files.readString(file).split("(?m)^(?=-- )", 2)[0].strip() + "\n";
    String output = steps.contains("output:") ? "" : "output: [{name: r, format: csv, path: r}]\n";
    Pipeline pipeline =
        PipelineParser.parse(
                List.of(new Document(file.toString(), INPUTS + steps + output)),
                new ParseOptions(Map.of(), Map.of(), (alias, scope, key) -> Optional.empty(), this))
            .pipeline();
    List<String> reads = new ArrayList<>();
    pipeline.outputs().forEach(written -> reads.add(written.name()));
    pipeline
        .transformations()
        .forEach(step -> step.dependencies().forEach(asset -> reads.add(asset.name())));
    Map<String, Relation> assets = new HashMap<>();
    pipeline.inputs().forEach(input -> assets.put(input.name(), scan(input)));
    assets.replaceAll((name, rows) -> sharedIfRepeated(name, rows, reads));
    for (Source step : pipeline.transformations()) {
      assets.put(
          step.name(), sharedIfRepeated(step.name(), Lowerings.lower(step, assets, this), reads));
    }
    pipeline.outputs().forEach(written -> outputs.add(assets.get(written.name())));
  }

  public static Compiled of(String name) throws IOException {
    return new Compiled(FOLDER.resolve(name + ".txt"));
  }

  private static Relation sharedIfRepeated(String asset, Relation rows, List<String> reads) {
    return reads.indexOf(asset) < reads.lastIndexOf(asset) ? rows.shared() : rows;
  }

  private static Relation scan(InputSource input) {
    StructType schema = TypeParser.schema(input.options().get("schema"), input.origin());
    Map<Symbol, Integer> positions = new LinkedHashMap<>();
    List<Column> columns = new ArrayList<>();
    for (StructType.Field field : schema.fields()) {
      columns.add(Column.of(field.name(), new Symbol(field.type())));
      positions.put(columns.get(positions.size()).symbol(), positions.size());
    }
    Symbol ordinal = Symbol.ordinal();
    Plan scan =
        new Plan.Scan(
            new Declared(
                input.origin(),
                schema,
                true,
                InputTable.Layout.UNKNOWN,
                input.name().equals("events"),
                OptionalLong.of(input.name().equals("customers") ? 100 : 100_000)),
            positions,
            Optional.of(ordinal));
    return Relation.of(scan, columns, List.of(SortKey.ascending(ordinal))).finish(input.origin());
  }

  /** The query of the first output, before any rule. */
  public Query pruned() {
    Query query = outputs.get(0).orderedQuery();
    return new Query(
        Pruner.prune(
            PlanCompiler.repeating(query, node -> true).plan(),
            Demand.only(query.columns()),
            Ordering.KEPT,
            (node, needed) -> node),
        query.columns());
  }

  Program program() {
    PlanCompiler compiler = new PlanCompiler(Ordering.KEPT, List.of(), OptionalInt.empty());
    List<Relation> all = new ArrayList<>(audits);
    all.addAll(outputs);
    compiler.expect(all.stream().map(Relation::orderedQuery).toList());
    return Program.of(
        all.stream()
            .map(
                rows ->
                    compiler.compile(
                        all.indexOf(rows) < audits.size()
                            ? Statement.Kind.CHECK
                            : Statement.Kind.WRITE,
                        rows.columns().asset(),
                        rows.orderedQuery()))
            .toList());
  }

  public void expect(String plans) throws IOException {
    if (System.getProperty("regenerate") != null) {
      Files.writeString(file, steps + "\n" + plans);
    }
    assertThat(steps + "\n" + plans).as(file.toString()).isEqualTo(Files.readString(file));
  }

  @Override
  public Instant now() {
    return Instant.EPOCH;
  }

  @Override
  public void report(Diagnostic diagnostic) {}

  @Override
  public boolean takesHints() {
    return false;
  }

  @Override
  public Rows fetch(Relation relation, int limit) {
    throw new AssertionError("compiling asked for rows");
  }

  @Override
  public void audit(Relation relation, Consumer<List<Object>> judge) {
    audits.add(relation);
  }

  @Override
  public SqlResult describe(Sql step, Map<String, StructType> views) {
    throw new AssertionError("compiling asked an engine");
  }

  @Override
  public Optional<Diagnostic> check(Expr.Call call, Origin origin) {
    return Optional.empty();
  }

  @Override
  public boolean isExtension(String function) {
    return false;
  }
}
