package dev.teckel.internal.duckdb.sql;

import dev.teckel.internal.plan.sql.RenderedQuery;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns DuckDB's own failures, those that no guard raised, into diagnostics. */
public final class EngineErrors {
  private static final Pattern RAISED = Pattern.compile("Invalid Input Error: ((?:[0-9A-F]{2})++)");

  private EngineErrors() {}

  /** The diagnostic of the guard that failed, if one did. */
  public static Optional<Diagnostic> ofGuard(RenderedQuery statement, SQLException failure) {
    Matcher raised = RAISED.matcher(message(failure));
    return raised.lookingAt()
        ? statement.decode(
            new String(HexFormat.of().parseHex(raised.group(1)), StandardCharsets.UTF_8))
        : Optional.empty();
  }

  /**
   * Any other failure, blamed on the statement's {@code sql} step if it has one, and otherwise on
   * the given place.
   */
  public static Diagnostic of(
      SQLException failure, List<Origin> userQueries, Optional<Origin> place) {
    String reason = gist(failure);
    if (reason.startsWith("Out of Memory")) {
      return placed(
          Diagnostic.error(ErrorCode.BACKEND, "DuckDB ran out of memory")
              .withNote(reason)
              .withHelp(
                  "give more with --memory, use fewer --threads, or free space in the temporary folder"),
          place);
    }
    ErrorCode code =
        reason.contains("Overflow") || reason.contains("Division by zero")
            ? ErrorCode.ARITHMETIC
            : reason.startsWith("Conversion Error") ? ErrorCode.TYPE : ErrorCode.BACKEND;
    Optional<Origin> blamed = userQueries.size() == 1 ? Optional.of(userQueries.get(0)) : place;
    String subject = blamed.map(origin -> "asset `" + origin.asset() + "`").orElse("a query");
    return placed(Diagnostic.error(code, subject + " failed in DuckDB").withNote(reason), blamed);
  }

  private static Diagnostic placed(Diagnostic diagnostic, Optional<Origin> place) {
    return place.map(diagnostic::at).orElse(diagnostic);
  }

  /** DuckDB's message without the excerpt of generated SQL that follows it. */
  static String gist(SQLException failure) {
    return message(failure)
        .split("\\s*\\nLINE [0-9]+:", 2)[0]
        .lines()
        .limit(2)
        .collect(Collectors.joining(" "))
        .strip();
  }

  private static String message(SQLException failure) {
    // The driver may put a sentence of its own before the engine's.
    return String.valueOf(failure.getMessage())
        .replaceFirst(
            "^Invalid Input Error: Attempting to execute an unsuccessful or closed pending query result\\s+Error: ",
            "");
  }
}
