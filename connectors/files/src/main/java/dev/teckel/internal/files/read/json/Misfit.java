package dev.teckel.internal.files.read.json;

/** Why a record is a bad row. */
final class Misfit extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int position;
  private final boolean syntax;
  private final String help;

  private Misfit(int position, boolean syntax, String reason, String help) {
    super(reason, null, false, false);
    this.position = position;
    this.syntax = syntax;
    this.help = help;
  }

  /** Text that is not JSON, so that the record's end is unknown. */
  static Misfit syntax(int position, String reason) {
    return new Misfit(position, true, reason, "mend the line, or set `mode: DROPMALFORMED`");
  }

  /** JSON that is no row of this input. */
  static Misfit content(String reason, String help) {
    return new Misfit(0, false, reason, help);
  }

  /** Where in the window the syntax went wrong. */
  int position() {
    return position;
  }

  boolean isSyntax() {
    return syntax;
  }

  String reason() {
    return String.valueOf(getMessage());
  }

  String help() {
    return help;
  }
}
