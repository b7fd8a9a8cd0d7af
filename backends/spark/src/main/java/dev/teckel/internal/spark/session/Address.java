package dev.teckel.internal.spark.session;

import dev.teckel.backend.BackendContext;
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

  /** A new session. Nothing is sent until it is used. */
  public static SparkSession connect(BackendContext context) {
    for (String option : context.options().keySet()) {
      if (!option.equals(OPTION)) {
        throw TeckelException.invalid(
            Diagnostic.error(ErrorCode.FIELD, "the spark backend has no option `" + option + "`")
                .withHelp("its only option is `" + OPTION + "`"));
      }
    }
    String url =
        context
            .options()
            .getOrDefault(OPTION, context.environment().getOrDefault("SPARK_CONNECT_URL", DEFAULT));
    SparkConnectClient.Builder client =
        SparkConnectClient.builder()
            .userAgent("teckel")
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
    // A session named in the address is someone else's, and our settings must not reach it.
    boolean borrowed = client.sessionId().isDefined();
    SparkConnectClient named = client.build();
    try {
      return SparkSession.builder().client(borrowed ? named.cloneSession() : named).create();
    } finally {
      if (borrowed) {
        named.shutdown();
      }
    }
  }
}
