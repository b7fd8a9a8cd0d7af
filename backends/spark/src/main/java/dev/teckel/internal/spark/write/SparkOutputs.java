package dev.teckel.internal.spark.write;

import static dev.teckel.internal.spark.sql.SparkSpelling.identifier;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import dev.teckel.backend.BackendContext;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.StagingAreas;
import dev.teckel.internal.files.publish.Disk;
import dev.teckel.internal.files.read.parquet.ParquetMarks;
import dev.teckel.internal.files.write.Codec;
import dev.teckel.internal.files.write.WriteFailure;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.spark.session.RunSession;
import dev.teckel.internal.spark.session.S3aLogins;
import dev.teckel.internal.spark.session.ServerFiles;
import dev.teckel.internal.spark.sql.ValueText;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Observation;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.MetadataBuilder;
import scala.runtime.BoxedUnit;

/** Has the server write a query, and brings the files or their stand-ins to a local path. */
public final class SparkOutputs {
  private final RunSession session;
  private final ServerFiles files;
  private final S3aLogins logins;
  private final BackendContext context;

  public SparkOutputs(
      RunSession session, ServerFiles files, S3aLogins logins, BackendContext context) {
    this.logins = logins;
    this.session = session;
    this.files = files;
    this.context = context;
  }

  /** Parts of text can be joined afterwards, and those of Parquet cannot. */
  public static boolean isOneTask(WriteOptions options) {
    return !options.isFolder() && !options.format().isText();
  }

  /** Writes a query whose columns are {@code c0} to {@code cN}, and gives the number of rows. */
  public long write(String query, StructType schema, WriteOptions options, OutputSource output) {
    if (options.codec() == Codec.BROTLI) {
      throw Problems.failed(
          output.origin(),
          ErrorCode.UNSUPPORTED,
          "is to be compressed with brotli, which Spark lacks",
          "use `zstd`, or the duckdb backend");
    }
    FileContent content = new FileContent(schema, options, output.origin());
    List<Integer> keys = options.partitionColumns(schema, output.origin());
    // What the server cannot mark in Parquet is written as it is held, and marked here.
    Predicate<DataType> unmarked =
        type -> ParquetMarks.isMarked(type) && !session.serverRelease().hasParquetMarks();
    List<String> columns = content.items(unmarked);
    List<String> items = new ArrayList<>(columns);
    StructType fileSchema = options.fileSchema(schema, output.origin());
    boolean needsMarks = !options.format().isText() && TypeTrees.holds(fileSchema, unmarked);
    Map<String, String> folders = new LinkedHashMap<>();
    for (int key : keys) {
      folders.putAll(
          Parts.key(key, ValueText.plain(false).text("c" + key, schema.fields().get(key).type())));
    }
    folders.forEach((name, value) -> items.add(value + " AS " + name));
    Path target = Path.of(output.path());
    try {
      PartsFolder parts = folder(target, options, content, output.origin());
      Observation counts = new Observation();
      Dataset<Row> rows =
          session.call(
              spark -> {
                // spark.sql would have the server parse and analyse the query once more.
                Dataset<Row> all =
                    spark.newDataFrame(
                        relation -> {
                          relation.getSqlBuilder().setQuery(query);
                          return BoxedUnit.UNIT;
                        });
                Dataset<Row> shaped =
                    (isOneTask(options) ? all.coalesce(1) : all)
                        .observe(counts, expr("count(1) AS written"))
                        .selectExpr(items.toArray(String[]::new));
                writer(
                        withIds(shaped, fileSchema.names(), folders.keySet(), output),
                        options,
                        parts)
                    .partitionBy(folders.keySet().toArray(String[]::new))
                    .save(parts.location());
                return all;
              });
      Row counted = counts.getRow();
      long total = counted.size() == 0 ? 0 : counted.getLong(0);
      if (total == 0 && !keys.isEmpty() && !options.format().isText()) {
        // Without a file, a reader would know nothing of the columns.
        session.call(
            spark -> {
              writer(rows.limit(0).selectExpr(columns.toArray(String[]::new)), options, parts)
                  .mode("append")
                  .save(parts.location());
              return true;
            });
      }
      Path written = parts.collect(total);
      if (needsMarks) {
        for (Path part : PartsFolder.parts(written)) {
          ParquetMarks.add(part, fileSchema);
        }
      }
      new Parts(options, content.header(), keys.stream().map(schema.names()::get).toList())
          .arrange(written, target);
      Disk.deleteTree(written);
      if (needsMarks) {
        RunConnectors.of(context).standIns().settle(Disk.files(target).keySet(), output.origin());
      }
      return total;
    } catch (IOException failure) {
      throw WriteFailure.of(output.origin(), output.path(), WriteFailure.reason(failure), failure);
    }
  }

  /** The server need not see the scratch folder, in which connectors and dry runs stage. */
  private PartsFolder folder(Path target, WriteOptions options, FileContent content, Origin origin)
      throws IOException {
    RunConnectors run = RunConnectors.of(context);
    boolean scratch = run.owns(target.toString());
    Optional<StagingAreas.Place> place = scratch ? files.staging(target) : Optional.empty();
    if (place.isPresent()) {
      boolean text = options.format().isText();
      return new PartsFolder.InBucket(
          run,
          place.get(),
          logins.of(place.get().bucket()),
          origin,
          text,
          !text
              || (options.isFolder()
                  && content.header().isEmpty()
                  && options.codec() != Codec.ZSTD));
    }
    return new PartsFolder.Shared(
        scratch || context.isDryRun()
            ? files.newFolder(origin).resolve("parts")
            : target.resolveSibling("spark-" + UUID.randomUUID()),
        options.format().isText());
  }

  /** With the ids that a table has for the columns, which the files then need not be given. */
  private static Dataset<Row> withIds(
      Dataset<Row> rows, List<String> names, Set<String> keys, OutputSource output) {
    if (!names.stream()
        .allMatch(name -> output.options().containsKey(WriteOptions.FIELD_ID + name))) {
      return rows;
    }
    Stream<Column> numbered =
        names.stream()
            .map(
                name ->
                    col(identifier(name))
                        .as(
                            name,
                            new MetadataBuilder()
                                .putLong(
                                    "parquet.field.id",
                                    Long.parseLong(
                                        output.options().get(WriteOptions.FIELD_ID + name)))
                                .build()));
    return rows.select(
        Stream.concat(numbered, keys.stream().map(key -> col(key))).toArray(Column[]::new));
  }

  private static DataFrameWriter<Row> writer(
      Dataset<Row> rows, WriteOptions options, PartsFolder parts) {
    Codec codec =
        options.format().isText() && options.codec() == Codec.ZSTD ? Codec.NONE : options.codec();
    DataFrameWriter<Row> writer =
        rows.write()
            .options(parts.options())
            .option("compression", codec == Codec.LZ4 ? "lz4_raw" : codec.toString());
    return options.format().isText()
        ? writer.format("text").option("lineSep", options.text().lineEnd())
        : writer.format("parquet");
  }
}
