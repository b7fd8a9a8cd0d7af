package dev.teckel.internal.spark.read;

import static org.apache.spark.sql.functions.call_udf;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.map;

import dev.teckel.internal.spark.session.RunSession;
import dev.teckel.model.diagnostic.Origin;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.connect.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Has the server send the footers of its Parquet files. No reader of Spark's gives a part of a
 * file, so the session gets a {@link FooterFunction}.
 */
final class ServerFooters {
  private static final Logger LOG = LoggerFactory.getLogger(ServerFooters.class);
  private static final String NAME = "teckel_footer";

  private final RunSession session;
  private @Nullable Boolean offered;

  ServerFooters(RunSession session) {
    this.session = session;
  }

  /** Whether the server runs the function, which one that takes no code of its clients does not. */
  synchronized boolean areOffered() {
    if (offered == null) {
      offered = session.call(Optional.empty(), ServerFooters::install);
    }
    return offered;
  }

  private static boolean install(SparkSession spark) {
    String file = FooterFunction.class.getName().replace('.', '/') + ".class";
    byte[] code;
    try (InputStream bytes = ServerFooters.class.getResourceAsStream("/" + file)) {
      code = bytes.readAllBytes();
    } catch (IOException broken) {
      throw new UncheckedIOException(broken);
    }
    try {
      spark.addArtifact(code, file);
      spark.udf().registerJava(NAME, FooterFunction.class.getName(), DataTypes.BinaryType);
      return !fetch(spark, Map.of(), Map.of("", 0L)).isEmpty();
    } catch (Exception refusal) {
      LOG.debug("the Spark server sends no footers: {}", refusal.getClass().getName());
      return false;
    }
  }

  /** What the function gives for files of these sizes, by their addresses. */
  Map<String, byte[]> of(Origin origin, Map<String, String> options, Map<String, Long> sizes) {
    return session.call(Optional.of(origin), spark -> fetch(spark, options, sizes));
  }

  /** The driver computes a projection of a few given rows itself, while it plans. */
  private static Map<String, byte[]> fetch(
      SparkSession spark, Map<String, String> options, Map<String, Long> sizes) {
    Column settings =
        map(
            options.entrySet().stream()
                .flatMap(option -> Stream.of(option.getKey(), option.getValue()))
                .map(functions::lit)
                .toArray(Column[]::new));
    return spark
        .createDataFrame(
            sizes.entrySet().stream()
                .map(file -> RowFactory.create(file.getKey(), file.getValue()))
                .toList(),
            DataTypes.createStructType(List.of())
                .add("address", DataTypes.StringType)
                .add("size", DataTypes.LongType))
        .select(col("address"), call_udf(NAME, settings, col("address"), col("size")))
        .collectAsList()
        .stream()
        .collect(Collectors.toMap(row -> row.getString(0), row -> row.<byte[]>getAs(1)));
  }
}
