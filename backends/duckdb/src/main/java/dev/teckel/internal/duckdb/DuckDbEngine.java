package dev.teckel.internal.duckdb;

import dev.teckel.backend.BackendContext;
import dev.teckel.internal.duckdb.engine.Database;
import dev.teckel.internal.duckdb.engine.ProfileNode;
import dev.teckel.internal.duckdb.engine.Profiling;
import dev.teckel.internal.duckdb.fence.WaitingJoins;
import dev.teckel.internal.duckdb.read.DuckDbInputs;
import dev.teckel.internal.duckdb.read.NumberedScans;
import dev.teckel.internal.duckdb.read.ScanCounts;
import dev.teckel.internal.duckdb.sql.DuckDbUserQueries;
import dev.teckel.internal.duckdb.sql.EngineErrors;
import dev.teckel.internal.duckdb.sql.JavaFunctions;
import dev.teckel.internal.duckdb.sql.Profiles;
import dev.teckel.internal.duckdb.tune.Backlog;
import dev.teckel.internal.duckdb.tune.QueryPieces;
import dev.teckel.internal.duckdb.tune.Tuned;
import dev.teckel.internal.duckdb.write.DuckDbOutputs;
import dev.teckel.internal.duckdb.write.FilePieces;
import dev.teckel.internal.execution.PlanEngine;
import dev.teckel.internal.execution.ScannedFiles;
import dev.teckel.internal.execution.profile.Profiler;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.lower.Planning;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.sql.RenderedQuery;
import dev.teckel.internal.runtime.run.Profile;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.Rows;
import dev.teckel.model.type.StructType;
import java.io.File;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs plans on DuckDB, in this process. */
final class DuckDbEngine implements PlanEngine {
  private static final Logger LOG = LoggerFactory.getLogger(DuckDbEngine.class);

  private static final Diagnostic CANCELLED =
      Diagnostic.error(ErrorCode.CANCELLED, "the run was cancelled");

  private interface Run<T> {
    T run(String sql) throws SQLException;
  }

  private final Database database;
  private final DuckDbInputs inputs;
  private final DuckDbOutputs outputs;
  private final Optional<Profiler> profiler;
  private final Path scratch;
  private final AtomicInteger numberedTables = new AtomicInteger();
  private final List<PlanRule> rules;

  DuckDbEngine(BackendContext context) {
    scratch = context.scratch();
    rules = Tuned.rules(context.memory().isPresent());
    database = new Database(scratch.resolve("spill"), context.memory(), context.threads());
    inputs = new DuckDbInputs(database, context);
    outputs = new DuckDbOutputs(database, context);
    profiler = Profile.of(context).map(Profiler::new);
  }

  @Override
  public void planned(String asset, Relation relation) {
    profiler.ifPresent(listening -> listening.planned(asset, relation));
  }

  @Override
  public List<PlanRule> rules() {
    return rules;
  }

  @Override
  public String name() {
    return DuckDbProvider.NAME;
  }

  @Override
  public Dataset open(InputSource input, InputFiles.Listing files) {
    return inputs.open(input, files);
  }

  @Override
  public Planning.SqlResult describe(Sql step, Map<String, StructType> views) {
    try {
      return DuckDbUserQueries.describe(step, views, database);
    } catch (SQLException failure) {
      throw failed(failure, List.of(), Optional.of(step.origin()));
    }
  }

  @Override
  public void store(String table, Query query) {
    run(query, Optional.of(table), Optional.empty(), sql -> database.execute(create(table, sql)));
  }

  private static String create(String table, String query) {
    return "CREATE TABLE " + table + " AS\n" + query;
  }

  @Override
  public void load(String table, Rows rows) {
    try {
      database.execute(
          IntStream.range(0, rows.schema().fields().size())
              .mapToObj(i -> "c" + i + " VARCHAR")
              .collect(Collectors.joining(", ", "CREATE TABLE " + table + " (", ")")));
      database.withConnection(
          connection -> {
            try (DuckDBAppender appender =
                connection.unwrap(DuckDBConnection.class).createAppender(table)) {
              for (List<@Nullable Object> row : rows.values()) {
                appender.beginRow();
                for (Object value : row) {
                  appender.append((String) value);
                }
                appender.endRow();
              }
            }
          });
    } catch (SQLException failure) {
      throw failed(failure, List.of(), Optional.empty());
    }
  }

  @Override
  public void drop(String table) {
    try {
      database.execute("DROP TABLE " + table);
    } catch (SQLException failure) {
      throw failed(failure, List.of(), Optional.empty());
    }
  }

  @Override
  public List<List<@Nullable Object>> fetch(Query query) {
    return run(
        query,
        Optional.empty(),
        Optional.empty(),
        sql ->
            database.query(
                sql,
                rows -> {
                  List<List<@Nullable Object>> values = new ArrayList<>();
                  while (rows.next()) {
                    List<@Nullable Object> row = new ArrayList<>();
                    for (Symbol column : query.columns()) {
                      row.add(value(rows.getObject(row.size() + 1), column.type()));
                    }
                    values.add(row);
                  }
                  return values;
                }));
  }

  private static @Nullable Object value(@Nullable Object value, DataType type) {
    if (value instanceof Number number && type.isWhole()) {
      return number.longValue();
    }
    return value instanceof Float narrow ? Double.valueOf(narrow.toString()) : value;
  }

  @Override
  public long write(Query query, StructType schema, OutputSource output) {
    requireExact(output);
    int threads = database.engineThreads();
    List<Query> pieces =
        FilePieces.canBeJoined(WriteOptions.of(output))
            ? QueryPieces.of(query, threads, QueryPieces.HELD_BYTES)
            : List.of(query);
    FilePieces file = new FilePieces(pieces.size());
    long rows = 0;
    for (Query piece : pieces) {
      DuckDbOutputs.Holding holding =
          new DuckDbOutputs.Holding(
              Backlog.limit(piece.plan(), threads),
              WaitingJoins.feed(piece.plan()),
              inputs.openedBytes());
      Run<Long> write = sql -> outputs.write(sql, schema, output, holding, file);
      rows += run(piece, Optional.empty(), Optional.of(output.origin()), write);
    }
    return rows;
  }

  /** DuckDB 2.0 takes a backslash for a slash as it makes the folders of partitions. */
  private static void requireExact(OutputSource output) {
    if (File.separatorChar != '\\'
        && output.path().indexOf('\\') >= 0
        && output.options().containsKey("partitionBy")) {
      throw TeckelException.failed(
          Diagnostic.error(
                  ErrorCode.PATH,
                  "DuckDB cannot write the partitions of `"
                      + output.name()
                      + "` to a path that holds a backslash")
              .at(output.origin())
              .withHelp("separate folders with `/`"));
    }
  }

  @Override
  public String explain(Optional<String> table, Query query) {
    NumberedScans numbered = numberedScans();
    String sql = Tuned.render(query, numbered, this::checkCancelled).sql();
    List<String> statements = new ArrayList<>(numbered.before());
    statements.add(table.map(name -> create(name, sql)).orElse(sql));
    return String.join(";\n\n", statements);
  }

  private NumberedScans numberedScans() {
    return new NumberedScans(
        database.bytesWorthStoring(), () -> "teckel_numbered" + numberedTables.incrementAndGet());
  }

  private <T> T run(Query query, Optional<String> table, Optional<Origin> place, Run<T> run) {
    NumberedScans numbered = numberedScans();
    RenderedQuery statement = Tuned.render(query, numbered, this::checkCancelled);
    Database.Statements<T> statements =
        () -> {
          for (String sql : numbered.before()) {
            database.execute(sql);
          }
          return run.run(statement.sql());
        };
    List<Dataset> scanned = ScannedFiles.of(statement);
    ScanCounts counts = new ScanCounts(scanned);
    Consumer<ProfileNode> profiled =
        profile -> {
          counts.require(profile);
          profiler.ifPresent(
              listening ->
                  listening.ran(
                      query,
                      table,
                      place.map(Origin::asset),
                      Profiles.read(profile, scanned, numbered)));
        };
    LOG.debug("running a query of {} characters", statement.sql().length());
    try {
      JavaFunctions.registerFor(statement.sql(), database);
      database.makeRoomFor(Tuned.width(query.plan()));
      T result =
          profiler.isPresent() || counts.needProfile()
              ? database.profiling(new Profiling(scratch, profiled), statements)
              : statements.run();
      for (String sql : numbered.after()) {
        database.execute(sql);
      }
      return result;
    } catch (SQLException failure) {
      throw EngineErrors.ofGuard(statement, failure)
          .map(TeckelException::failed)
          .or(() -> database.isCancelled() ? Optional.empty() : inputs.blame(scanned, failure))
          .orElseGet(() -> failed(failure, statement.userQueries(), place));
    }
  }

  private void checkCancelled() {
    if (database.isCancelled()) {
      throw TeckelException.failed(CANCELLED);
    }
  }

  private TeckelException failed(
      SQLException failure, List<Origin> userQueries, Optional<Origin> place) {
    return TeckelException.failed(
        database.isCancelled() ? CANCELLED : EngineErrors.of(failure, userQueries, place), failure);
  }

  @Override
  public OptionalDouble progress() {
    return database.progress();
  }

  @Override
  public void cancel() {
    database.cancel();
  }

  @Override
  public void close() {
    database.close();
  }
}
