package dev.teckel.internal.spark.session;

import dev.teckel.backend.BackendContext;
import dev.teckel.internal.connector.StandIns;
import dev.teckel.internal.files.path.Loopback;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.List;
import org.apache.spark.sql.connect.SparkSession;
import org.apache.spark.sql.connect.client.RetryPolicy;
import org.apache.spark.sql.connect.client.SparkConnectClient;
import scala.jdk.javaapi.CollectionConverters;

/** Opens sessions on the server that a run names. */
public final class Address {
  private static final String OPTION = "spark_connect_url";
  private static final String DEFAULT = "sc://127.0.0.1:15002";

  /**
   * How often a quiet server is pinged, which is as often as it permits, and how long it has to
   * answer.
   */
  private static final long PING_MILLIS = 10_000;

  private Address() {}

  /** The megabytes of a bucket's rows that a run lets pass through this machine. */
  public static long clientLimit(BackendContext context) {
    String limit = context.options().getOrDefault(StandIns.LIMIT, "100");
    if (!limit.matches("\\d{1,9}")) {
      throw TeckelException.invalid(
          Diagnostic.error(
                  ErrorCode.FIELD,
                  "the spark backend cannot use `"
                      + limit
                      + "` as its option `"
                      + StandIns.LIMIT
                      + "`")
              .withHelp("give a whole number of megabytes"));
    }
    return Long.parseLong(limit);
  }

  /** Whether what is sent to a server is encrypted, or stays on this machine. */
  public static boolean isConfidential(SparkConnectClient.Configuration server) {
    return server.isSslEnabled().contains(true) || Loopback.isHost(server.host());
  }

  /** A new session. Nothing is sent until it is used. */
  public static SparkSession connect(BackendContext context) {
    for (String option : context.options().keySet()) {
      if (!option.equals(OPTION) && !option.equals(StandIns.LIMIT)) {
        throw TeckelException.invalid(
            Diagnostic.error(ErrorCode.FIELD, "the spark backend has no option `" + option + "`")
                .withHelp("its options are `" + OPTION + "` and `" + StandIns.LIMIT + "`"));
      }
    }
    String url =
        context
            .options()
            .getOrDefault(OPTION, context.environment().getOrDefault("SPARK_CONNECT_URL", DEFAULT));
    SparkConnectClient.Builder client =
        SparkConnectClient.builder()
            .userAgent("teckel")
            .interceptor(new ErrorConditions())
            .grpcKeepAliveTimeMs(PING_MILLIS)
            .grpcKeepAliveTimeoutMs(PING_MILLIS);
    try {
      client.connectionString(url);
    } catch (Exception malformed) {
      // Spark's message repeats the address, token and all.
      throw TeckelException.invalid(
          Diagnostic.error(ErrorCode.FIELD, "the address of the Spark server is not valid")
              .withHelp(
                  "write it as `sc://host:15002`, or as `sc://host:443/;use_ssl=true;token=…`"));
    }
    // Spark would go on trying an absent server for ten minutes.
    client.retryPolicy(CollectionConverters.asScala(List.<RetryPolicy>of()).toList());
    boolean borrowed = client.sessionId().isDefined();
    SparkConnectClient named = client.build();
    try {
      return borrowed ? SessionCopies.copyOf(named) : SparkSession.builder().client(named).create();
    } finally {
      if (borrowed) {
        named.shutdown();
      }
    }
  }
}
