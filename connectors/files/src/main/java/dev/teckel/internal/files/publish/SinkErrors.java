package dev.teckel.internal.files.publish;

import dev.teckel.internal.files.write.OutputProblems;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;

/** The refusals that every store has, in the same words. */
public final class SinkErrors {
  private SinkErrors() {}

  /** An error whose message goes on from the output's name. */
  public static Diagnostic problem(OutputSource output, ErrorCode code, String fault) {
    return OutputProblems.error(output.origin(), code, fault);
  }

  /**
   * Applies the mode: fails if the output must not be written, and says no if it is to be skipped.
   *
   * @param place the destination as messages show it, with its quotes
   */
  public static boolean admits(OutputSource output, String place, boolean exists) {
    if (exists && output.mode() == WriteMode.ERROR) {
      throw TeckelException.failed(
          problem(
                  output,
                  ErrorCode.OUTPUT_EXISTS,
                  "would be written to " + place + ", which already exists")
              .withHelp("set `mode` to `overwrite`, `append` or `ignore`, or remove it"));
    }
    return !(exists && output.mode() == WriteMode.IGNORE);
  }

  /** Another writer has changed a destination from which the rows were computed. */
  public static TeckelException changedSinceRead(OutputSource output, String place) {
    String verb = output.mode() == WriteMode.APPEND ? "would append to " : "would overwrite ";
    return TeckelException.failed(
        problem(output, ErrorCode.PATH, verb + place + ", which has changed since this run read it")
            .withHelp("run again, so that the change is not lost"));
  }
}
