package dev.teckel.internal.parser.yaml;

import dev.teckel.internal.common.Fact;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import java.util.Objects;
import java.util.Optional;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;

/** Puts the YAML library's complaints as diagnostics, with the remedy for the usual slips. */
final class YamlErrors {
  private YamlErrors() {}

  static Diagnostic invalid(SourceFile file, String reason, Span span) {
    return Diagnostic.error(
            ErrorCode.SYNTAX, "`" + file.name() + "` is not valid YAML: " + Shield.reveal(reason))
        .at(span);
  }

  static Diagnostic explain(SourceFile file, MarkedYamlEngineException cause) {
    return NoBreakSpaces.in(file).orElseGet(() -> withRemedy(file, cause));
  }

  private static Diagnostic withRemedy(SourceFile file, MarkedYamlEngineException cause) {
    Span span = span(file, cause.getProblemMark());
    String line = span.lineText();
    if (line.substring(0, line.length() - line.stripLeading().length()).contains("\t")) {
      return invalid(file, "a line is indented with a tab", span)
          .withHelp("indent with spaces; YAML allows no tabs there");
    }
    String problem = String.valueOf(cause.getProblem());
    String context = Objects.requireNonNullElse(cause.getContext(), "");
    Diagnostic error = invalid(file, problem, span);
    Span start = span(file, cause.getContextMark());
    if (!context.isEmpty() && cause.getContextMark().isPresent() && !start.equals(span)) {
      error = error.withNote(context + " that starts at " + start);
      // A block starts well before its fault, but a key, a quote or a bracket is the fault.
      if (!context.contains("block")) {
        error = Fact.LINE.add(error, String.valueOf(start.line()));
      }
    }
    if (problem.contains("escape")) {
      return error.withHelp(
          "between double quotes a backslash starts an escape; double it, or use single quotes");
    }
    if (problem.startsWith("mapping values are not allowed")) {
      return error.withHelp("check the indentation, and put quotes around text that holds `: `");
    }
    if (context.contains("flow") && isWithinCall(span)) {
      return error.withHelp(
          "within [brackets] or {braces}, put quotes around an expression that holds a comma or a bracket, as in \"coalesce(s, 'x')\"");
    }
    if (context.contains("alias") || problem.contains("cannot start any token")) {
      return error.withHelp("put quotes around text that starts with punctuation");
    }
    return error;
  }

  /** Whether a parenthesis is open at a place, as where YAML has cut a call at its comma. */
  private static boolean isWithinCall(Span span) {
    return span.lineText()
            .codePoints()
            .limit(span.column() - 1L)
            .map(c -> c == '(' ? 1 : c == ')' ? -1 : 0)
            .sum()
        > 0;
  }

  private static Span span(SourceFile file, Optional<Mark> mark) {
    int offset = file.offsetOf(mark.map(Mark::getIndex).orElse(0));
    return file.span(offset, offset + 1);
  }
}
