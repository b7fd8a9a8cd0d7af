package dev.teckel.internal.spark.write;

import static org.apache.spark.sql.functions.expr;

import dev.teckel.backend.BackendContext;
import dev.teckel.internal.files.publish.Disk;
import dev.teckel.internal.files.write.Codec;
import dev.teckel.internal.files.write.WriteFailure;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.spark.session.RunSession;
import dev.teckel.internal.spark.session.ServerFiles;
import dev.teckel.internal.spark.sql.ValueText;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.type.StructType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Observation;
import org.apache.spark.sql.Row;
import scala.runtime.BoxedUnit;

/** Has the server write a query to a staging path that it shares with the client. */
public final class SparkOutputs {
  private final RunSession session;
  private final ServerFiles files;
  private final BackendContext context;

  public SparkOutputs(RunSession session, ServerFiles files, BackendContext context) {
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
    List<String> items = new ArrayList<>(content.items());
    Map<String, String> folders = new LinkedHashMap<>();
    for (int key : keys) {
      folders.putAll(
          Parts.key(key, ValueText.plain(false).text("c" + key, schema.fields().get(key).type())));
    }
    folders.forEach((name, value) -> items.add(value + " AS " + name));
    Path target = Path.of(output.path());
    try {
      // A dry run stages in the scratch folder, which the server need not see.
      Path written =
          context.isDryRun()
              ? files.newFolder().resolve("parts")
              : target.resolveSibling("spark-" + UUID.randomUUID());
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
                writer(shaped, options)
                    .partitionBy(folders.keySet().toArray(String[]::new))
                    .save("file:" + written);
                return all;
              });
      Row counted = counts.getRow();
      long total = counted.size() == 0 ? 0 : counted.getLong(0);
      if (total == 0 && !keys.isEmpty() && !options.format().isText()) {
        // Without a file, a reader would know nothing of the columns.
        session.call(
            spark -> {
              writer(rows.limit(0).selectExpr(content.items().toArray(String[]::new)), options)
                  .mode("append")
                  .save("file:" + written);
              return true;
            });
      }
      new Parts(options, content.header(), keys.stream().map(schema.names()::get).toList())
          .arrange(written, target);
      Disk.deleteTree(written);
      return total;
    } catch (IOException failure) {
      throw WriteFailure.of(output.origin(), output.path(), WriteFailure.reason(failure), failure);
    }
  }

  private static DataFrameWriter<Row> writer(Dataset<Row> rows, WriteOptions options) {
    Codec codec =
        options.format().isText() && options.codec() == Codec.ZSTD ? Codec.NONE : options.codec();
    DataFrameWriter<Row> writer =
        rows.write().option("compression", codec == Codec.LZ4 ? "lz4_raw" : codec.toString());
    return options.format().isText()
        ? writer.format("text").option("lineSep", options.text().lineEnd())
        : writer.format("parquet");
  }
}
