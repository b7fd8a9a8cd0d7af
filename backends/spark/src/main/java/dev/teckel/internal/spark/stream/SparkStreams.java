package dev.teckel.internal.spark.stream;

import dev.teckel.backend.BackendContext;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.execution.StreamEngine;
import dev.teckel.internal.files.write.OutputProblems;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.sql.Dialect;
import dev.teckel.internal.plan.sql.RenderedQuery;
import dev.teckel.internal.plan.sql.SqlRenderer;
import dev.teckel.internal.spark.read.SparkInputs;
import dev.teckel.internal.spark.session.Connectors;
import dev.teckel.internal.spark.session.RunSession;
import dev.teckel.internal.spark.session.ServerFiles;
import dev.teckel.internal.spark.session.SparkErrors;
import dev.teckel.internal.spark.sql.OwnTypes;
import dev.teckel.internal.spark.write.SinkFormat;
import dev.teckel.model.StreamingInput;
import dev.teckel.model.StreamingOutput;
import dev.teckel.model.Trigger;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.DataStreamWriter;

/** Runs streams on Structured Streaming. Each is a view, which the usual SQL reads. */
public final class SparkStreams implements StreamEngine {
  private final RunSession session;
  private final ServerFiles files;
  private final Dialect dialect;
  private final BackendContext context;
  private final StreamSources sources;
  private final Rehearsal rehearsal;

  /** The inputs that each view reads. */
  private final Map<String, List<StreamingInput>> inputs = new ConcurrentHashMap<>();

  /** A query runs the statements of its views too, so all of them number their guards as one. */
  private List<Failure> failures = List.of();

  public SparkStreams(
      RunSession session,
      ServerFiles files,
      SparkInputs batches,
      Dialect dialect,
      BackendContext context) {
    this.session = session;
    this.files = files;
    this.dialect = dialect;
    this.context = context;
    sources = new StreamSources(session, batches, context);
    rehearsal = new Rehearsal(session);
  }

  @Override
  public StructType open(String table, StreamingInput input) {
    Dataset<Row> rows = sources.open(input);
    inputs.put(table, List.of(input));
    return session.call(
        Optional.of(input.origin()),
        spark -> {
          StructType schema = OwnTypes.schema(rows.schema(), input.origin());
          int width = schema.fields().size();
          rows.toDF(each(width, i -> "f" + i))
              .selectExpr(
                  each(
                      width,
                      i -> OwnTypes.held("f" + i, schema.fields().get(i).type()) + " AS c" + i))
              .createOrReplaceTempView(table);
          rehearsal.declare(table, TypeTrees.parts(schema));
          return schema;
        });
  }

  @Override
  public void deduplicate(String table, Query stream, List<Integer> keys) {
    String sql = render(stream).sql();
    rehearsal.declare(table, stream.columns().stream().map(Symbol::type).toList());
    inputs.put(table, inputsOf(stream));
    session.call(
        Optional.empty(),
        spark -> {
          spark
              .sql(sql)
              .dropDuplicates(each(keys.size(), i -> "c" + keys.get(i)))
              .createOrReplaceTempView(table);
          return table;
        });
  }

  @Override
  public Runnable prepare(Query stream, StructType schema, StreamingOutput output) {
    StreamEndpoint sink = new StreamEndpoint(output.origin(), output.format(), output.options());
    List<StreamingInput> read = inputsOf(stream);
    refuseModes(sink, output, read);
    if (!sink.isOwnFormat()) {
      Connectors.require(session, output.origin(), sink.format(), sink.options());
    }
    // This finds a file system that the server lacks.
    Stream.concat(output.path().stream(), output.checkpointLocation().stream())
        .filter(path -> !Location.of(path).isLocal())
        .forEach(
            uri ->
                files.exists(
                    ServerFiles.literally(uri), output.options(), Optional.of(output.origin())));
    SinkFormat format = StreamSinks.of(output, schema);
    StreamTask.Local local = local(sink, output);
    RenderedQuery statement = render(stream);
    if (!statement.userQueries().isEmpty()) {
      rehearsal.check(statement, mode(output), output.origin());
    }
    DataStreamWriter<Row> writer =
        session.call(
            Optional.of(output.origin()),
            spark -> {
              Dataset<Row> rows =
                  spark.sql(statement.sql()).selectExpr(format.items().toArray(String[]::new));
              // The server analyses a query only when it is asked something about it.
              rows.schema();
              return writer(rows, format, output);
            });
    return new StreamTask(
        writer,
        output,
        local,
        read.stream()
            .map(input -> new StreamEndpoint(input.origin(), input.format(), input.options()))
            .anyMatch(source -> !source.isFiles() && !source.isKafka()),
        session,
        context::report,
        failure -> explain(failure, statement, read, output));
  }

  private static void refuseModes(
      StreamEndpoint sink, StreamingOutput output, List<StreamingInput> read) {
    if (sink.isFiles() && output.outputMode() != StreamingOutput.Mode.APPEND) {
      throw unsupported(
          output,
          "has `outputMode: " + mode(output) + "`, but files can only be appended to",
          "write it to Kafka, or append the rows and group them in a batch pipeline");
    }
    boolean onlyKafka =
        sink.isKafka() && read.stream().allMatch(input -> input.format().equalsIgnoreCase("kafka"));
    if (output.trigger().orElseThrow().kind() == Trigger.Kind.CONTINUOUS && !onlyKafka) {
      throw unsupported(
          output,
          "has a `continuous` trigger, which runs only from Kafka to Kafka",
          "use a `processingTime` trigger");
    }
  }

  /** Finds what the server shares with the client of an output's folders, and checks that. */
  private StreamTask.Local local(StreamEndpoint sink, StreamingOutput output) {
    Origin at = output.origin();
    if (output.checkpointLocation().isEmpty() && sink.keepsRows()) {
      throw OutputProblems.invalid(
          at,
          ErrorCode.MISSING_FIELD,
          "has no `checkpointLocation`, so the next run would lose or repeat rows",
          "add `checkpointLocation: checkpoints/" + at.asset() + "`");
    }
    Optional<Path> checkpoint = output.checkpointLocation().flatMap(path -> shared(path, at));
    Optional<SinkFolder> folder =
        output
            .path()
            .filter(path -> sink.isFiles())
            .flatMap(path -> shared(path, at))
            .map(path -> new SinkFolder(path, at));
    try {
      if (folder.isPresent()) {
        folder.get().refuseOtherData();
      }
      if (folder.isPresent() && checkpoint.isPresent()) {
        folder.get().refuseMismatch(checkpoint.get());
      }
    } catch (IOException failure) {
      throw StreamTask.unusable(output, failure);
    }
    return new StreamTask.Local(folder, checkpoint);
  }

  private Optional<Path> shared(String path, Origin at) {
    if (!Location.of(path).isLocal()) {
      return Optional.empty();
    }
    if (files.shares(Path.of(path))) {
      return Optional.of(Path.of(path));
    }
    context.report(
        OutputProblems.warning(
            at,
            "writes to the Spark server's own files, as the server does not see this machine's"));
    return Optional.empty();
  }

  private static DataStreamWriter<Row> writer(
      Dataset<Row> rows, SinkFormat format, StreamingOutput output) {
    DataStreamWriter<Row> writer =
        rows.writeStream()
            .format(format.format())
            .options(format.options())
            .outputMode(mode(output))
            .trigger(trigger(output.trigger().orElseThrow()));
    output.path().ifPresent(path -> writer.option("path", StreamEndpoint.uri(path)));
    output
        .checkpointLocation()
        .ifPresent(path -> writer.option("checkpointLocation", StreamEndpoint.uri(path)));
    return format.partitionBy().isEmpty()
        ? writer
        : writer.partitionBy(format.partitionBy().toArray(String[]::new));
  }

  private static org.apache.spark.sql.streaming.Trigger trigger(Trigger trigger) {
    return switch (trigger.kind()) {
      case ONCE -> org.apache.spark.sql.streaming.Trigger.AvailableNow();
      case PROCESSING_TIME ->
          org.apache.spark.sql.streaming.Trigger.ProcessingTime(trigger.interval().toMillis());
      case CONTINUOUS ->
          org.apache.spark.sql.streaming.Trigger.Continuous(trigger.interval().toMillis());
    };
  }

  private static String mode(StreamingOutput output) {
    return output.outputMode().name().toLowerCase(Locale.ROOT);
  }

  private synchronized RenderedQuery render(Query query) {
    RenderedQuery statement = SqlRenderer.render(query, dialect, failures);
    failures = List.copyOf(statement.failures());
    return statement;
  }

  private List<StreamingInput> inputsOf(Query stream) {
    return stream.plan().find(Plan.Stored.class).stream()
        .flatMap(view -> inputs.getOrDefault(view.table(), List.of()).stream())
        .distinct()
        .toList();
  }

  /** A file that cannot be read is blamed on the input, if the query has only one. */
  private TeckelException explain(
      Exception failure,
      RenderedQuery statement,
      List<StreamingInput> read,
      StreamingOutput output) {
    Origin place =
        read.size() == 1 && SparkErrors.has(failure, "FAILED_READ_FILE")
            ? read.get(0).origin()
            : output.origin();
    return SparkErrors.raised(failure)
        .flatMap(statement::decode)
        .map(TeckelException::failed)
        .orElseGet(() -> session.explain(failure, Optional.of(place)));
  }

  private static String[] each(int count, IntFunction<String> item) {
    return IntStream.range(0, count).mapToObj(item).toArray(String[]::new);
  }

  private static TeckelException unsupported(StreamingOutput output, String problem, String help) {
    return OutputProblems.failed(output.origin(), ErrorCode.UNSUPPORTED, problem, help);
  }
}
