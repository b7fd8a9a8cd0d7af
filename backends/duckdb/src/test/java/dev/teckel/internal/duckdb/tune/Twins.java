package dev.teckel.internal.duckdb.tune;

import static dev.teckel.model.type.SimpleType.STRING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.duckdb.engine.Database;
import dev.teckel.internal.duckdb.read.NumberedScans;
import dev.teckel.internal.duckdb.sql.JavaFunctions;
import dev.teckel.internal.parser.PipelineParser;
import dev.teckel.internal.parser.input.CallCheck;
import dev.teckel.internal.parser.input.Document;
import dev.teckel.internal.parser.input.ParseOptions;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.compile.Ordering;
import dev.teckel.internal.plan.compile.PlanCompiler;
import dev.teckel.internal.plan.compile.Statement;
import dev.teckel.internal.plan.function.Catalogue;
import dev.teckel.internal.plan.lower.Lowerings;
import dev.teckel.internal.plan.lower.Planning;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.type.Rows;
import dev.teckel.model.type.StructType;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** Runs a step on DuckDB by its plain plan and with the shortcuts, and compares the rows. */
final class Twins implements AutoCloseable, CallCheck {
  private final Database database;

  private final List<PlanRule> rules;

  Twins(Path spill, List<PlanRule> rules) {
    this.rules = rules;
    database = new Database(spill, OptionalLong.empty(), OptionalInt.of(1));
  }

  /**
   * Makes the table {@code t} of these strings and a NULL, as {@code s}, and their numbers as
   * {@code id}.
   */
  void load(List<String> strings) throws SQLException {
    database.execute("CREATE OR REPLACE TABLE t (c0 BIGINT, c1 VARCHAR)");
    database.withConnection(
        connection -> {
          try (DuckDBAppender rows =
              connection.unwrap(DuckDBConnection.class).createAppender("t")) {
            for (int i = 0; i <= strings.size(); i++) {
              rows.beginRow()
                  .append((long) i)
                  .append(i < strings.size() ? strings.get(i) : null)
                  .endRow();
            }
          }
        });
  }

  /**
   * Holds expressions over {@code t} to their plain plans.
   *
   * @return in how many rows the first is not NULL
   */
  long agree(String... expressions) throws SQLException {
    String columns =
        IntStream.range(0, expressions.length)
            .mapToObj(i -> "'" + expressions[i].replace("'", "''") + " as r" + i + "'")
            .collect(Collectors.joining(", "));
    return agreeOnStep("select: {from: t, columns: [id, s, " + columns + "]}").stream()
        .filter(row -> row.get(2) != null)
        .count();
  }

  /** Gives the rows, by their {@code id}. */
  List<List<String>> agreeOnStep(String step) throws SQLException {
    Relation result = lowered(step);
    String plain = sql(result, List.of());
    String quick = sql(result, rules);
    assertThat(quick).as("the statement with shortcuts for " + step).isNotEqualTo(plain);
    List<List<String>> expected = rows(plain);
    List<List<String>> found = rows(quick);
    assertThat(found).as(step).hasSameSizeAs(expected);
    for (int i = 0; i < expected.size(); i++) {
      assertThat(found.get(i)).as(step).isEqualTo(expected.get(i));
    }
    return expected;
  }

  private Relation lowered(String step) {
    String yaml =
        """
        version: "3.0"
        input: [{name: t, format: csv, path: t}]
        transformation: [{name: r, %s}]
        output: [{name: r, format: csv, path: r}]
        """
            .formatted(step);
    Pipeline pipeline =
        PipelineParser.parse(
                List.of(new Document("p.yaml", yaml)),
                new ParseOptions(Map.of(), Map.of(), (alias, scope, key) -> Optional.empty(), this))
            .pipeline();
    Symbol id = Symbol.ordinal();
    Symbol string = new Symbol(STRING);
    Map<Symbol, Integer> positions = new LinkedHashMap<>(Map.of(id, 0));
    positions.put(string, 1);
    Relation table =
        Relation.of(
            new Plan.Stored("t", positions),
            List.of(Column.of("id", id), Column.of("s", string)),
            List.of(SortKey.ascending(id)));
    return Lowerings.lower(pipeline.transformations().get(0), Map.of("t", table), new NoEngine());
  }

  private static String sql(Relation result, List<PlanRule> rules) {
    PlanCompiler compiler = new PlanCompiler(Ordering.KEPT, rules, OptionalInt.empty());
    return Tuned.render(
            compiler.compile(Statement.Kind.FETCH, "r", result.query()).query(),
            NumberedScans.none(),
            () -> {})
        .sql();
  }

  /** As DuckDB's own text, which shows every digit. */
  private List<List<String>> rows(String sql) throws SQLException {
    JavaFunctions.registerFor(sql, database);
    return database.query(
        "SELECT CAST(COLUMNS(*) AS VARCHAR) FROM (" + sql + ") result ORDER BY result.c0",
        found -> {
          List<List<String>> rows = new ArrayList<>();
          while (found.next()) {
            List<String> row = new ArrayList<>();
            for (int i = 1; i <= found.getMetaData().getColumnCount(); i++) {
              row.add(found.getString(i));
            }
            rows.add(row);
          }
          return rows;
        });
  }

  @Override
  public Optional<Diagnostic> check(Expr.Call call, Origin origin) {
    return Catalogue.check(call, origin);
  }

  @Override
  public boolean isExtension(String function) {
    return false;
  }

  @Override
  public void close() {
    database.close();
  }

  private static final class NoEngine implements Planning {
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
      throw new AssertionError("lowering asked for rows");
    }

    @Override
    public void audit(Relation relation, Consumer<List<Object>> judge) {}

    @Override
    public SqlResult describe(Sql step, Map<String, StructType> views) {
      throw new AssertionError("lowering asked an engine");
    }
  }
}
