package dev.teckel.internal.spark;

import static dev.teckel.model.type.SimpleType.INTEGER;

import dev.teckel.backend.BackendContext;
import dev.teckel.backend.DirectOutput;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.execution.PlanEngine;
import dev.teckel.internal.execution.ScannedFiles;
import dev.teckel.internal.execution.StreamEngine;
import dev.teckel.internal.files.read.FileStamp;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.compile.Ordering;
import dev.teckel.internal.plan.emulate.WholeDraws;
import dev.teckel.internal.plan.lower.Planning;
import dev.teckel.internal.plan.node.InputTable;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.sql.Dialect;
import dev.teckel.internal.plan.sql.RenderedQuery;
import dev.teckel.internal.plan.sql.SqlRenderer;
import dev.teckel.internal.spark.read.SparkInputs;
import dev.teckel.internal.spark.read.SparkSource;
import dev.teckel.internal.spark.session.Address;
import dev.teckel.internal.spark.session.RunSession;
import dev.teckel.internal.spark.session.S3aLogins;
import dev.teckel.internal.spark.session.ServerFiles;
import dev.teckel.internal.spark.session.SparkErrors;
import dev.teckel.internal.spark.sql.SparkDialect;
import dev.teckel.internal.spark.sql.UserSql;
import dev.teckel.internal.spark.stream.SparkStreams;
import dev.teckel.internal.spark.write.FooterJoins;
import dev.teckel.internal.spark.write.ServerOutput;
import dev.teckel.internal.spark.write.SparkOutputs;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.type.Rows;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.TableSource;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.connect.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs plans on a Spark Connect server. */
public final class SparkEngine implements PlanEngine {
  public static final String NAME = "spark";

  private static final Logger LOG = LoggerFactory.getLogger(SparkEngine.class);

  private final BackendContext context;
  private final RunSession session;
  private final ServerFiles files;
  private final SparkInputs inputs;
  private final SparkOutputs outputs;
  private final Dialect dialect;
  private final SparkStreams streams;
  private final Map<String, List<Dataset>> filesOfCaches = new ConcurrentHashMap<>();

  /** The opener gives a session that nobody else uses, which the engine closes. */
  public SparkEngine(Supplier<SparkSession> opener, BackendContext context) {
    this.context = context;
    session = new RunSession(opener, context.cache());
    files = new ServerFiles(session, context);

    S3aLogins logins = new S3aLogins(session);
    inputs = new SparkInputs(session, files, logins, context);
    RunConnectors.of(context).standIns().use(Address.clientLimit(context), inputs::ofServer);
    RunConnectors.of(context).standIns().rewriteWith(new FooterJoins(session, logins, context));
    outputs = new SparkOutputs(session, files, logins, context);
    dialect = new SparkDialect(inputs);
    streams = new SparkStreams(session, files, inputs, dialect, context);
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Ordering ordering() {
    // Spark reads the pieces of one file in order, but of several files the largest first.
    return Ordering.ofScans(table -> table.layout() == InputTable.Layout.ONE_FILE);
  }

  @Override
  public List<PlanRule> rules() {
    return List.of(WholeDraws.RULE);
  }

  @Override
  public boolean takesHints() {
    return true;
  }

  @Override
  public Optional<TableSource> source(InputSource input) {
    return inputs.bySpark(input).map(SparkSource::new);
  }

  @Override
  public Dataset open(InputSource input, InputFiles.Listing files) {
    return inputs.open(input, files);
  }

  @Override
  public Planning.SqlResult describe(Sql step, Map<String, StructType> views) {
    return session.call(
        Optional.of(step.origin()), spark -> new UserSql(step, spark).describe(views));
  }

  @Override
  public void store(String table, Query query) {
    run(
        query,
        Optional.empty(),
        sql -> {
          session.cache(table, sql);
          return table;
        });
    filesOfCaches.put(table, filesOf(query));
  }

  /** With those of the caches that it reads, which Spark computes again for a lost executor. */
  private List<Dataset> filesOf(Query query) {
    return Stream.concat(
            query.plan().find(Plan.Scan.class).stream().map(scan -> ScannedFiles.of(scan.table())),
            query.plan().find(Plan.Stored.class).stream()
                .flatMap(cache -> filesOfCaches.getOrDefault(cache.table(), List.of()).stream()))
        .distinct()
        .toList();
  }

  @Override
  public void load(String table, Rows rows) {
    org.apache.spark.sql.types.StructType schema =
        DataTypes.createStructType(
            IntStream.range(0, rows.schema().fields().size())
                .mapToObj(i -> DataTypes.createStructField("c" + i, DataTypes.StringType, true))
                .toList());
    List<Row> values = rows.values().stream().map(row -> RowFactory.create(row.toArray())).toList();
    session.call(
        Optional.empty(),
        spark -> {
          spark.createDataFrame(values, schema).createOrReplaceTempView(table);
          return table;
        });
  }

  @Override
  public void drop(String table) {
    session.release(table);
  }

  @Override
  public List<List<@Nullable Object>> fetch(Query query) {
    return run(
            query, Optional.empty(), sql -> session.call(spark -> spark.sql(sql).collectAsList()))
        .stream()
        .map(row -> values(row, query.columns()))
        .toList();
  }

  private static List<@Nullable Object> values(Row row, List<Symbol> columns) {
    List<@Nullable Object> values = new ArrayList<>();
    for (Symbol column : columns) {
      Object value = row.get(values.size());
      if (value instanceof Float narrow) {
        values.add(Double.valueOf(narrow.toString()));
      } else if (value instanceof Number number && column.type().isWhole()) {
        values.add(number.longValue());
      } else {
        values.add(value);
      }
    }
    return values;
  }

  @Override
  public long write(Query query, StructType schema, OutputSource output) {
    WriteOptions options = WriteOptions.of(output);
    return run(
        SparkOutputs.isOneTask(options) ? sortedInOneTask(query) : query,
        Optional.of(output.origin()),
        sql -> outputs.write(sql, schema, options, output));
  }

  /** Spark may coalesce the partitions of a sort out of order, so the rows are gathered first. */
  private static Query sortedInOneTask(Query query) {
    return query.plan() instanceof Plan.Sort sort
        ? new Query(
            new Plan.Sort(
                new Plan.Hint(
                    sort.input(), "repartition", List.of(new Scalar.Constant(1L, INTEGER))),
                sort.keys(),
                sort.ordinal()),
            query.columns())
        : query;
  }

  @Override
  public Optional<DirectOutput<Relation>> directOutput(
      OutputSource output, List<InputSource> sources, Writer writer) {
    return ServerOutput.of(
        output,
        sources,
        session,
        files,
        context,
        (rows, work) ->
            writer.write(
                rows,
                (query, schema) ->
                    run(query, Optional.of(output.origin()), sql -> work.apply(sql, schema))));
  }

  @Override
  public String explain(Optional<String> table, Query query) {
    String sql = SqlRenderer.render(query, dialect).sql();
    return table.map(name -> session.cacheStatement(name, sql)).orElse(sql);
  }

  private <T> T run(Query query, Optional<Origin> place, Function<String, T> work) {
    RenderedQuery statement = SqlRenderer.render(query, dialect);
    LOG.debug("sending a query of {} characters", statement.sql().length());
    return FileStamp.guarded(
        () -> {
          try {
            return work.apply(statement.sql());
          } catch (Exception failure) {
            TeckelException explained = explain(failure, statement, place);
            throw SparkErrors.has(failure, "FAILED_READ_FILE")
                ? inputs.blame(explained, filesOf(query))
                : explained;
          }
        },
        () -> {
          if (!context.isCancelled()) {
            filesOf(query).forEach(inputs::requireUnchanged);
          }
        });
  }

  /**
   * A failure that no guard raised is blamed on the one input or {@code sql} step that can have
   * caused it, or else on the given place.
   */
  private TeckelException explain(
      Exception failure, RenderedQuery statement, Optional<Origin> place) {
    List<Origin> suspects =
        SparkErrors.has(failure, "FAILED_READ_FILE")
            ? statement.tables().stream().map(InputTable::origin).distinct().toList()
            : statement.userQueries();
    return SparkErrors.raised(failure)
        .flatMap(statement::decode)
        .map(TeckelException::failed)
        .orElseGet(
            () ->
                session.explain(
                    failure, suspects.size() == 1 ? Optional.of(suspects.get(0)) : place));
  }

  @Override
  public Optional<StreamEngine> streams() {
    return Optional.of(streams);
  }

  @Override
  public void cancel() {
    session.cancel();
  }

  @Override
  public void close() {
    session.close();
    files.close();
  }
}
