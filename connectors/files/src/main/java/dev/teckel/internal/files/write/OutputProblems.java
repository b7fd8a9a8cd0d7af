package dev.teckel.internal.files.write;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;

/** The wording of what is wrong with an output. */
public final class OutputProblems {
  private OutputProblems() {}

  /** An error about an output; {@code predicate} goes on from its name. */
  public static Diagnostic error(Origin origin, ErrorCode code, String predicate) {
    return Diagnostic.error(code, "output `" + origin.asset() + "` " + predicate).at(origin);
  }

  public static Diagnostic warning(Origin origin, String predicate) {
    return Diagnostic.warning("output `" + origin.asset() + "` " + predicate).at(origin);
  }

  public static TeckelException failed(
      Origin origin, ErrorCode code, String predicate, String help) {
    return TeckelException.failed(error(origin, code, predicate).withHelp(help));
  }

  public static TeckelException invalid(
      Origin origin, ErrorCode code, String predicate, String help) {
    return TeckelException.invalid(error(origin, code, predicate).withHelp(help));
  }
}
