package dev.teckel.internal.files.read;

import dev.teckel.internal.common.Fact;
import dev.teckel.internal.common.Limits;
import dev.teckel.internal.common.Words;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;

/** The wording of what goes wrong with an input. */
public final class InputProblems {
  private static final int LONGEST_EXCERPT = 60;
  private static final int MOST_LISTED = 5;

  private InputProblems() {}

  /** An error about an input; {@code predicate} goes on from its name. */
  public static Diagnostic error(Origin origin, ErrorCode code, String predicate) {
    return Diagnostic.error(code, "input `" + origin.asset() + "` " + predicate).at(origin);
  }

  public static TeckelException failed(
      Origin origin, ErrorCode code, String predicate, String help) {
    return TeckelException.failed(error(origin, code, predicate).withHelp(help));
  }

  public static TeckelException invalid(
      Origin origin, ErrorCode code, String predicate, String help) {
    return TeckelException.invalid(error(origin, code, predicate).withHelp(help));
  }

  /** A warning about an input; {@code predicate} goes on from its name. */
  public static Diagnostic warning(Origin origin, String predicate) {
    return Diagnostic.warning("input `" + origin.asset() + "` " + predicate).at(origin);
  }

  /** A file whose content does not fit its format. */
  public static Diagnostic badFile(Origin origin, String file, String reason) {
    return Fact.FINDING.add(
        error(origin, ErrorCode.DATA, "cannot read `" + file + "`: " + reason), reason);
  }

  /** A line that cannot be read; {@code line} names it, as "line 3" does. */
  public static Diagnostic badLine(
      Origin origin, ErrorCode code, String file, String line, String reason) {
    Diagnostic error = error(origin, code, "cannot read " + line + " of `" + file + "`: " + reason);
    return Fact.PLACE.add(Fact.FINDING.add(error, reason), line);
  }

  /** A file that the system does not let us read. */
  public static TeckelException unreadable(Origin origin, String file, IOException cause) {
    return TeckelException.failed(
        error(origin, ErrorCode.INPUT_UNREADABLE, "cannot read `" + file + "`: " + reason(cause)),
        cause);
  }

  /** A scratch folder that does not take the rewritten form of a file. */
  public static TeckelException cannotCopy(Origin origin, InputFile file, IOException cause) {
    return TeckelException.failed(
        error(
                origin,
                ErrorCode.PATH,
                "cannot write a working copy of `" + file.display() + "`: " + reason(cause))
            .withHelp("make room in the temporary folder"),
        cause);
  }

  /** More columns than the limit allows. */
  public static TeckelException tooManyColumns(Origin origin) {
    return TeckelException.failed(
        error(origin, ErrorCode.LIMIT, "has more than " + Limits.COLUMNS + " columns"));
  }

  /** What to do about a declared column that is not there. */
  public static String absentColumnHelp(Optional<String> nearest) {
    return nearest.map(name -> "did you mean `" + name + "`? If not, ").orElse("")
        + "set `missingColumns: \"null\"` to read it as NULL";
  }

  /** A Delta table that is read with `format: parquet`. */
  public static TeckelException deltaAsFiles(Origin origin, String table) {
    return asFiles(origin, "Delta table `" + table, "`format: delta`, with the table's folder");
  }

  public static TeckelException icebergAsFiles(Origin origin, String table) {
    return asFiles(
        origin, "Iceberg table `" + table, "`format: iceberg`, with the table's catalogue");
  }

  private static TeckelException asFiles(Origin origin, String table, String instead) {
    return TeckelException.failed(
        error(
                origin,
                ErrorCode.DATA,
                "would read the "
                    + table
                    + "` as plain files, so with the rows that were replaced or deleted")
            .withHelp("use " + instead + " as the `path`"));
  }

  /** What a failure of the file system means, without the absolute path that its message holds. */
  public static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "it does not exist";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof java.nio.file.FileSystemException system && system.getReason() != null) {
      return system.getReason();
    }
    return String.valueOf(failure.getMessage());
  }

  /** The start of a value, in backticks. */
  public static String excerpt(String text) {
    boolean cut = text.codePointCount(0, text.length()) > LONGEST_EXCERPT;
    return "`"
        + (cut ? text.substring(0, text.offsetByCodePoints(0, LONGEST_EXCERPT)) + "..." : text)
            .replace('`', '\'')
        + "`";
  }

  /** A number with its noun, such as "1 row" or "2 rows". */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** The first few names, in backticks. */
  public static String list(List<String> names) {
    return Words.someNames(names, MOST_LISTED);
  }

  /** An input that the run's cancellation stopped. */
  public static Diagnostic cancelled(Origin origin) {
    return error(origin, ErrorCode.CANCELLED, "was not read, as the run was cancelled");
  }
}
