package dev.teckel.internal.bridge;

import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.FLOAT;

import dev.teckel.internal.bridge.process.EngineFailure;
import dev.teckel.internal.bridge.process.PythonSession;
import dev.teckel.internal.bridge.process.Wire;
import dev.teckel.internal.bridge.read.FileTable;
import dev.teckel.internal.bridge.read.Scans;
import dev.teckel.internal.bridge.read.UnreadableFiles;
import dev.teckel.internal.execution.PlanEngine;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.sql.RenderedQuery;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sends queries to the child, and words their failures. */
public final class Statements {
  private final Translator translator;
  private final PythonSession session;

  Statements(Translator translator, PythonSession session) {
    this.translator = translator;
    this.session = session;
  }

  /** Calls a method of the engine with a query as its statement. */
  public @Nullable Object run(
      String method, Query query, Map<String, ?> others, Optional<Origin> place) {
    Scans scans = new Scans(translator);
    Query lowered = scans.lower(query);
    Translator.Translation translation =
        translator.translate(lowered, scans.tables(), session.isBounded());
    Map<String, Object> arguments = new HashMap<>(others);
    arguments.put(
        "statement",
        Map.of(
            "body",
            translation.body(),
            "files",
            scans.tables().stream().map(FileTable::spec).toList()));
    try {
      return session.ask(method, arguments);
    } catch (EngineFailure failure) {
      List<Plan.RawSql> userQueries = query.plan().find(Plan.RawSql.class);
      throw failure
          .raised()
          .flatMap(message -> RenderedQuery.decode(message, translation.failures()))
          .map(TeckelException::failed)
          .or(() -> UnreadableFiles.find(scans.datasets(), session))
          .orElseGet(
              () ->
                  failed(
                      failure,
                      userQueries.size() == 1 ? Optional.of(userQueries.get(0).origin()) : place));
    }
  }

  /** A failure that no guard raised. */
  TeckelException failed(EngineFailure failure, Optional<Origin> place) {
    String reason = failure.gist();
    String subject = place.map(origin -> "asset `" + origin.asset() + "`").orElse("a query");
    Diagnostic diagnostic =
        Diagnostic.error(code(reason), subject + " failed in " + translator.pythonPackage().name())
            .withNote(reason);
    if (reason.contains("Resources exhausted")) {
      diagnostic = diagnostic.withHelp("give more with --memory, or use the duckdb backend");
    }
    return TeckelException.failed(
        place.isPresent() ? diagnostic.at(place.get()) : diagnostic, failure);
  }

  /** The engines' own words, as in a user's query. */
  private static ErrorCode code(String reason) {
    if (reason.matches("(?i).*(divide by zero|arithmetic overflow).*")) {
      return ErrorCode.ARITHMETIC;
    }
    return reason.matches(".*(Cast error|conversion from `.*` to `.*` failed).*")
        ? ErrorCode.TYPE
        : ErrorCode.BACKEND;
  }

  /** As {@link PlanEngine#fetch}. */
  public List<List<@Nullable Object>> fetch(Query query) {
    // Rows without columns could not be counted.
    Symbol present = new Symbol(BOOLEAN);
    Query sent =
        query.columns().isEmpty()
            ? new Query(
                new Plan.Project(query.plan(), List.of(), Map.of(present, TRUE)), List.of(present))
            : query;
    List<?> columns = Wire.list(run("fetch", sent, Map.of(), Optional.empty()));
    List<List<@Nullable Object>> rows = new ArrayList<>();
    while (rows.size() < Wire.list(columns.get(0)).size()) {
      List<@Nullable Object> row = new ArrayList<>();
      for (Symbol column : query.columns()) {
        row.add(
            Wire.list(columns.get(row.size())).get(rows.size()) instanceof String text
                ? value(text, column.type())
                : null);
      }
      rows.add(row);
    }
    return rows;
  }

  /** A value from Python's text for it. */
  private static Object value(String text, DataType type) {
    if (type.isFloating()) {
      double wide = Double.parseDouble(text.replace("inf", "Infinity").replace("nan", "NaN"));
      return type == FLOAT ? Double.parseDouble(Float.toString((float) wide)) : wide;
    }
    if (type.isWhole()) {
      return Long.valueOf(text);
    }
    if (type instanceof DecimalType) {
      return new BigDecimal(text);
    }
    return type == BOOLEAN ? Boolean.valueOf(text) : text;
  }

  String explain(Query query) {
    Scans scans = new Scans(translator);
    Query lowered = scans.lower(query);
    return scans.tables().stream()
            .map(table -> "-- " + table.name() + ": " + table.summary() + "\n")
            .collect(Collectors.joining())
        + translator.translate(lowered, scans.tables(), session.isBounded()).text().get();
  }
}
