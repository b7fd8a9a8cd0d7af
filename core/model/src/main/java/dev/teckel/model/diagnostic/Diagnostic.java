package dev.teckel.model.diagnostic;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Something to tell the user: what is wrong, where, and apart from that, what to do.
 *
 * @param code present for every error
 * @param message one sentence in lower case, without a full stop, that names the asset
 * @param notes further lines, such as offending rows
 * @param facts parts of the text as values, for Teckel's own tools; a release may change them
 */
public record Diagnostic(
    Level level,
    Optional<ErrorCode> code,
    String message,
    Optional<String> asset,
    Span span,
    List<String> notes,
    Optional<String> help,
    Map<String, String> facts) {
  public Diagnostic {
    notes = List.copyOf(notes);
    facts = Map.copyOf(facts);
  }

  /** One without facts. */
  public Diagnostic(
      Level level,
      Optional<ErrorCode> code,
      String message,
      Optional<String> asset,
      Span span,
      List<String> notes,
      Optional<String> help) {
    this(level, code, message, asset, span, notes, help, Map.of());
  }

  /** How much a diagnostic weighs. A note tells what was detected or done, and asks for nothing. */
  public enum Level {
    ERROR,
    WARNING,
    NOTE
  }

  /** An error that has no place yet. */
  public static Diagnostic error(ErrorCode code, String message) {
    return of(Level.ERROR, Optional.of(code), message);
  }

  /** A warning that has no place yet. */
  public static Diagnostic warning(String message) {
    return of(Level.WARNING, Optional.empty(), message);
  }

  /** A note that has no place yet. */
  public static Diagnostic note(String message) {
    return of(Level.NOTE, Optional.empty(), message);
  }

  private static Diagnostic of(Level level, Optional<ErrorCode> code, String message) {
    return new Diagnostic(
        level, code, message, Optional.empty(), Span.NONE, List.of(), Optional.empty());
  }

  /** The same, about an asset and at its place. */
  public Diagnostic at(Origin origin) {
    return new Diagnostic(
        level, code, message, Optional.of(origin.asset()), origin.span(), notes, help, facts);
  }

  /** The same, at a place. */
  public Diagnostic at(Span place) {
    return new Diagnostic(level, code, message, asset, place, notes, help, facts);
  }

  /** The same, with a remedy. */
  public Diagnostic withHelp(String remedy) {
    return new Diagnostic(level, code, message, asset, span, notes, Optional.of(remedy), facts);
  }

  /** The same, with one more note. */
  public Diagnostic withNote(String note) {
    return new Diagnostic(
        level,
        code,
        message,
        asset,
        span,
        Stream.concat(notes.stream(), Stream.of(note)).toList(),
        help,
        facts);
  }

  /** The notes, after one for each call that leads to the place. */
  public List<String> notesWithUses() {
    return Stream.concat(span.uses().stream().map(Span.Use::toString), notes.stream()).toList();
  }

  /** The text that the command prints, without a final line break. */
  public String render() {
    return DiagnosticText.of(this);
  }
}
