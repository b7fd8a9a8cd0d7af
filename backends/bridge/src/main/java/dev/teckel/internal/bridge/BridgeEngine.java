package dev.teckel.internal.bridge;

import dev.teckel.backend.BackendContext;
import dev.teckel.internal.bridge.process.EngineFailure;
import dev.teckel.internal.bridge.process.PythonSession;
import dev.teckel.internal.bridge.read.BridgeInputs;
import dev.teckel.internal.bridge.write.BridgeOutputs;
import dev.teckel.internal.execution.PlanEngine;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.plan.compile.Ordering;
import dev.teckel.internal.plan.lower.Planning;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.type.Rows;
import dev.teckel.model.type.StructType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs plans on an engine in a child process. */
public final class BridgeEngine implements PlanEngine {
  private final Translator translator;
  private final PythonSession session;
  private final Statements statements;
  private final BridgeInputs inputs;
  private final BridgeOutputs outputs;

  public BridgeEngine(Translator translator, BackendContext context) {
    this.translator = translator;
    session = new PythonSession(translator.pythonPackage(), context);
    statements = new Statements(translator, session);
    inputs = new BridgeInputs(translator, statements, session, context);
    outputs = new BridgeOutputs(statements, translator.marksParquet(), context);
  }

  @Override
  public String name() {
    return translator.pythonPackage().name();
  }

  @Override
  public Ordering ordering() {
    return translator.ordering();
  }

  @Override
  public Dataset open(InputSource input, InputFiles.Listing files) {
    return inputs.open(input, files);
  }

  @Override
  public Planning.SqlResult describe(Sql step, Map<String, StructType> views) {
    try {
      return translator.describe(step, views, session);
    } catch (EngineFailure failure) {
      throw statements.failed(failure, Optional.of(step.origin()));
    }
  }

  @Override
  public void store(String table, Query query) {
    statements.run("store", query, Map.of("table", table), Optional.empty());
  }

  @Override
  public void load(String table, Rows rows) {
    List<List<?>> columns =
        IntStream.range(0, rows.schema().fields().size())
            .<List<?>>mapToObj(i -> rows.values().stream().map(row -> row.get(i)).toList())
            .toList();
    session.ask("load", Map.of("table", table, "columns", columns));
  }

  @Override
  public void drop(String table) {
    session.ask("drop", Map.of("table", table));
  }

  @Override
  public List<List<@Nullable Object>> fetch(Query query) {
    return statements.fetch(query);
  }

  @Override
  public long write(Query query, StructType schema, OutputSource output) {
    return outputs.write(query, schema, output);
  }

  @Override
  public String explain(Optional<String> table, Query query) {
    return table.map(name -> "-- stored as " + name + "\n").orElse("") + statements.explain(query);
  }

  @Override
  public void cancel() {
    session.cancel();
  }

  @Override
  public void close() {
    session.close();
  }
}
