package dev.teckel.internal.spark.session;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.connect.proto.AnalyzePlanRequest;
import org.apache.spark.sql.connect.client.SparkConnectClient;
import org.apache.spark.util.VersionUtils;

/** The version of a server, and everything that Teckel does differently because of it. */
public record SparkRelease(String version) {

  /** Asks a server. One that is too old is refused. */
  static SparkRelease of(SparkConnectClient client) {
    SparkRelease release =
        new SparkRelease(
            client
                .analyze(
                    AnalyzePlanRequest.newBuilder()
                        .setSparkVersion(AnalyzePlanRequest.SparkVersion.getDefaultInstance()))
                .getSparkVersion()
                .getVersion());
    if (!release.isAtLeast(4, 0)) {
      throw TeckelException.failed(
          Diagnostic.error(
                  ErrorCode.UNSUPPORTED,
                  SparkErrors.server(client.configuration())
                      + " is Spark "
                      + release.version
                      + ", and Teckel needs 4.0 or later")
              .withHelp("upgrade the server, or name another with `spark_connect_url`"));
    }
    return release;
  }

  /**
   * The client asks the server how to divide the rows that it sends. Spark 4.0 has no such
   * settings, and takes the rows only in one piece. Spark 4.1 gives the limit with a unit, which
   * the client cannot read.
   */
  Map<String, String> settings() {
    List<String> names =
        isAtLeast(4, 3)
            ? List.of()
            : isAtLeast(4, 1)
                ? List.of("SizeLimit")
                : List.of(
                    "SizeLimit",
                    "CacheThreshold",
                    "ChunkSizeRows",
                    "ChunkSizeBytes",
                    "BatchOfChunksSizeBytes");
    return names.stream()
        .collect(
            Collectors.toMap(
                name -> "spark.sql.session.localRelation" + name,
                name -> Integer.toString(Integer.MAX_VALUE)));
  }

  boolean clonesSessions() {
    return isAtLeast(4, 1);
  }

  /** Whether it reads and writes Parquet's marks for a time of day and for a variant. */
  public boolean hasParquetMarks() {
    return isAtLeast(4, 1);
  }

  /** Whether it needs no native library of Hadoop's for that. */
  public boolean readsZstdText() {
    return isAtLeast(4, 1);
  }

  /** Whether its quick Parquet reader knows the encoding {@code BYTE_STREAM_SPLIT}. */
  public boolean vectorizesSplitBytes() {
    return isAtLeast(4, 3);
  }

  /** Whether it bears a ping every ten seconds. An older one hangs up at the third in a row. */
  boolean permitsPings() {
    return isAtLeast(4, 3);
  }

  boolean listsHiddenFiles() {
    return isAtLeast(4, 3);
  }

  private boolean isAtLeast(int major, int minor) {
    int own = VersionUtils.majorVersion(version);
    return own > major || (own == major && VersionUtils.minorVersion(version) >= minor);
  }
}
