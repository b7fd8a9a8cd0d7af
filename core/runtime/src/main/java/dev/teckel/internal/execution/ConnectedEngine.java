package dev.teckel.internal.execution;

import dev.teckel.internal.connector.ForeignFiles;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.TableFormat;
import dev.teckel.internal.connector.TableInput;
import dev.teckel.internal.files.read.Dataset;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.compile.Ordering;
import dev.teckel.internal.plan.lower.Planning;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.rewrite.Rewriter;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.type.Rows;
import dev.teckel.model.type.StructType;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Puts connectors in front of an engine, which goes on seeing only local files of its formats. */
final class ConnectedEngine implements PlanEngine {
  private final PlanEngine engine;
  private final RunConnectors connectors;

  /** By the dataset without files that stands for each in plans. */
  private final Map<Dataset, DeferredTable> tables =
      Collections.synchronizedMap(new IdentityHashMap<>());

  ConnectedEngine(PlanEngine engine, RunConnectors connectors) {
    this.engine = engine;
    this.connectors = connectors;
  }

  RunConnectors connectors() {
    return connectors;
  }

  @Override
  public Dataset open(InputSource input) {
    Optional<TableFormat> format =
        connectors.tableFormat(input.origin(), input.format(), input.path());
    if (format.isPresent()) {
      TableInput table = format.get().read(input);
      Dataset standIn = new Dataset(input.origin(), table.schema(), List.of());
      tables.put(standIn, new DeferredTable(input, table, engine, connectors));
      return standIn;
    }
    Optional<InputFiles.Listing> fetched = new ForeignFiles(connectors).fetch(input);
    return fetched.isPresent() ? engine.open(input, fetched.get()) : engine.open(input);
  }

  @Override
  public void planned(String asset, Relation relation) {
    engine.planned(asset, relation);
  }

  @Override
  public void expect(Plan plan) {
    if (tables.isEmpty()) {
      return;
    }
    if (plan instanceof Plan.Scan scan) {
      Optional.ofNullable(tables.get(ScannedFiles.of(scan.table())))
          .ifPresent(table -> table.expect(scan));
    }
    plan.inputs().forEach(this::expect);
  }

  private Query withTables(Query query, BiFunction<DeferredTable, Plan.Scan, Plan> read) {
    if (tables.isEmpty()) {
      return query;
    }
    return Rewriter.operators(
        query,
        plan ->
            plan instanceof Plan.Scan scan
                ? Optional.ofNullable(tables.get(ScannedFiles.of(scan.table())))
                    .map(table -> read.apply(table, scan))
                    .orElse(plan)
                : plan);
  }

  @Override
  public void store(String table, Query query) {
    engine.store(table, withTables(query, DeferredTable::scan));
  }

  @Override
  public List<List<@Nullable Object>> fetch(Query query) {
    return engine.fetch(withTables(query, DeferredTable::scan));
  }

  @Override
  public long write(Query query, StructType schema, OutputSource output) {
    return engine.write(withTables(query, DeferredTable::scan), schema, output);
  }

  @Override
  public String explain(Optional<String> table, Query query) {
    return engine.explain(table, withTables(query, DeferredTable::mention));
  }

  @Override
  public String name() {
    return engine.name();
  }

  @Override
  public List<PlanRule> rules() {
    return engine.rules();
  }

  @Override
  public Ordering ordering() {
    return engine.ordering();
  }

  @Override
  public Planning.SqlResult describe(Sql step, Map<String, StructType> views) {
    return engine.describe(step, views);
  }

  @Override
  public void load(String table, Rows rows) {
    engine.load(table, rows);
  }

  @Override
  public void drop(String table) {
    engine.drop(table);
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
}
