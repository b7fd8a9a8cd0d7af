package dev.teckel.internal.files.read.text;

import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * Something at a byte offset that ends a scan. {@link TextFile} turns it into a message with the
 * line.
 */
public final class Flaw extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final long offset;
  private final ErrorCode code;
  private final @Nullable String help;

  private Flaw(long offset, ErrorCode code, String reason, @Nullable String help) {
    super(reason, null, false, false);
    this.offset = offset;
    this.code = code;
    this.help = help;
  }

  /** Content that no {@code mode} can read past. */
  public static Flaw data(long offset, String reason, String help) {
    return new Flaw(offset, ErrorCode.DATA, reason, help);
  }

  /** Content beyond a limit. */
  public static Flaw limit(long offset, String reason, @Nullable String help) {
    return new Flaw(offset, ErrorCode.LIMIT, reason, help);
  }

  static Flaw notIn(long offset, Charset encoding) {
    return data(
        offset,
        "its bytes are not " + encoding,
        "give the file's encoding, as in `encoding: windows-1252` for Western European Windows");
  }

  long offset() {
    return offset;
  }

  Diagnostic describe(Origin origin, String file, String line) {
    Diagnostic error =
        InputProblems.badLine(origin, code, file, line, String.valueOf(getMessage()));
    return help == null ? error : error.withHelp(help);
  }
}
