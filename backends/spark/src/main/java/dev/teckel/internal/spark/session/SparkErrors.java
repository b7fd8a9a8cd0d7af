package dev.teckel.internal.spark.session;

import dev.teckel.internal.files.path.Credentials;
import dev.teckel.internal.spark.sql.UserSql;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.connect.client.SparkConnectClient;

/** Turns Spark's failures into diagnostics. */
public final class SparkErrors {
  private static final String RAISED = "[USER_RAISED_EXCEPTION] ";
  private static final Pattern NO_ANSWER =
      Pattern.compile("\\b(UNAVAILABLE|DEADLINE_EXCEEDED|INVALID_HANDLE\\.SESSION\\w*)\\b");
  private static final Pattern REFUSED =
      Pattern.compile("\\b(UNAUTHENTICATED|PERMISSION_DENIED)\\b");
  private static final Pattern NO_CONNECTOR =
      Pattern.compile("ClassNotFoundException|No FileSystem for scheme|No suitable driver");

  private SparkErrors() {}

  static TeckelException cancelled() {
    return TeckelException.failed(Diagnostic.error(ErrorCode.CANCELLED, "the run was cancelled"));
  }

  /** What one of a statement's guards raised, if that is why it failed. */
  public static Optional<String> raised(Throwable failure) {
    return chain(failure)
        .filter(
            cause ->
                cause instanceof SparkThrowable spark
                    && "USER_RAISED_EXCEPTION".equals(spark.getCondition()))
        .map(cause -> String.valueOf(cause.getMessage()))
        .filter(message -> message.contains(RAISED))
        .map(message -> message.substring(message.indexOf(RAISED) + RAISED.length()))
        .reduce((outer, inner) -> inner);
  }

  /** Whether Spark gave a failure, or one of its causes, a condition that starts so. */
  public static boolean has(Throwable failure, String condition) {
    return chain(failure)
        .anyMatch(
            cause ->
                cause instanceof SparkThrowable spark
                    && String.valueOf(spark.getCondition()).startsWith(condition));
  }

  /** Whether the server could not be reached, or no longer knows the session. */
  static boolean isUnanswered(Throwable failure) {
    return !(failure instanceof TeckelException) && NO_ANSWER.matcher(UserSql.gist(failure)).find();
  }

  /** Whether the server has no code for a format, a file system or a database. */
  static boolean lacksConnector(Throwable failure) {
    return Stream.of(
                "DATA_SOURCE_NOT_FOUND",
                "_LEGACY_ERROR_TEMP_1139",
                "_LEGACY_ERROR_TEMP_1140",
                "AVRO_NOT_LOADED")
            .anyMatch(condition -> has(failure, condition))
        || chain(failure).anyMatch(cause -> NO_CONNECTOR.matcher(UserSql.gist(cause)).find());
  }

  /** Spark's exception is not kept as the cause, since nothing could take a token out of it. */
  static TeckelException of(
      Throwable failure,
      Optional<Origin> place,
      Optional<SparkConnectClient.Configuration> client) {
    List<String> token =
        client.filter(known -> known.token().isDefined()).map(known -> known.token().get()).stream()
            .toList();
    String server = client.map(SparkErrors::server).orElse("the Spark server");
    List<String> reasons =
        chain(failure)
            .map(UserSql::gist)
            .map(S3aLogins::withPlainAddresses)
            .map(text -> Credentials.hidden(Credentials.withoutTokens(token, text)))
            .toList();
    String root = reasons.get(reasons.size() - 1);
    if (REFUSED.matcher(reasons.get(0)).find()) {
      return TeckelException.failed(
          Diagnostic.error(ErrorCode.BACKEND, server + " refused the credentials")
              .withHelp(
                  "give its token in the address, as in `sc://host:443/;use_ssl=true;token=…`"));
    }
    if (isUnanswered(failure)) {
      return TeckelException.failed(
          Diagnostic.error(ErrorCode.BACKEND, server + " does not answer")
              .withNote(root)
              .withHelp(
                  "start it, or name another with `--backend-option spark_connect_url=sc://host:port`"));
    }
    String subject = place.map(origin -> "asset `" + origin.asset() + "`").orElse("a query");
    if (UserSql.lacksTime(failure)) {
      Diagnostic refusal = UserSql.withoutTime(subject);
      return TeckelException.failed(place.map(refusal::at).orElse(refusal));
    }
    Diagnostic problem =
        (lacksConnector(failure)
                ? Diagnostic.error(
                        ErrorCode.UNSUPPORTED,
                        subject + " needs a connector that the Spark server lacks")
                    .withHelp(
                        "check the format and the path, or start the server with the connector's jars")
                : Diagnostic.error(code(failure), subject + " failed in Spark"))
            .withNote(reasons.get(0));
    Diagnostic explained = reasons.get(0).contains(root) ? problem : problem.withNote(root);
    return TeckelException.failed(place.map(explained::at).orElse(explained));
  }

  static String server(SparkConnectClient.Configuration client) {
    return "the Spark server at " + client.host() + ":" + client.port();
  }

  private static ErrorCode code(Throwable failure) {
    Predicate<String> any =
        conditions ->
            Stream.of(conditions.split(" ")).anyMatch(condition -> has(failure, condition));
    if (any.test(
        "ARITHMETIC_OVERFLOW BINARY_ARITHMETIC_OVERFLOW DIVIDE_BY_ZERO REMAINDER_BY_ZERO NUMERIC_VALUE_OUT_OF_RANGE")) {
      return ErrorCode.ARITHMETIC;
    }
    if (any.test("PATH_NOT_FOUND FAILED_READ_FILE.FILE_NOT_EXIST")) {
      return ErrorCode.INPUT_UNREADABLE;
    }
    if (any.test("PATH_ALREADY_EXISTS TABLE_OR_VIEW_ALREADY_EXISTS")) {
      return ErrorCode.OUTPUT_EXISTS;
    }
    if (any.test(
        "FAILED_READ_FILE MALFORMED_RECORD UNABLE_TO_INFER_SCHEMA CANNOT_READ_FILE_FOOTER")) {
      return ErrorCode.DATA;
    }
    if (any.test("CAST_ CANNOT_PARSE_TIMESTAMP")) {
      return ErrorCode.TYPE;
    }
    return any.test("UNSUPPORTED_") ? ErrorCode.UNSUPPORTED : ErrorCode.BACKEND;
  }

  private static Stream<Throwable> chain(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
  }
}
