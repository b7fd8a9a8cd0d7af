package dev.teckel.model.diagnostic;

import java.util.List;
import java.util.Locale;

/** Lays a diagnostic out as text, with the source line and a caret. */
final class DiagnosticText {
  private static final int WIDEST_EXCERPT = 160;
  private static final int CONTEXT = 60;

  /** Of a long chain of calls, these and the outermost are shown. */
  private static final int INNER_USES = 4;

  private DiagnosticText() {}

  static String of(Diagnostic diagnostic) {
    StringBuilder text = new StringBuilder(diagnostic.level().name().toLowerCase(Locale.ROOT));
    diagnostic.code().ifPresent(code -> text.append('[').append(code.code()).append(']'));
    text.append(": ").append(printable(diagnostic.message()));
    Span span = diagnostic.span();
    List<Span.Use> uses = span.uses();
    int lastLine = uses.stream().mapToInt(use -> use.place().line()).reduce(span.line(), Math::max);
    String gutter = " ".repeat(Integer.toString(lastLine).length());
    if (span.isKnown()) {
      text.append('\n').append(gutter).append("--> ").append(span);
      if (!span.lineText().isEmpty()) {
        appendExcerpt(text, span, gutter);
      }
    }
    for (int i = 0; i < uses.size(); i++) {
      if (i < INNER_USES || i == uses.size() - 1) {
        text.append('\n')
            .append(gutter)
            .append(" = note: ")
            .append(printable(uses.get(i).toString()));
        if (!uses.get(i).place().lineText().isEmpty()) {
          appendExcerpt(text, uses.get(i).place(), gutter);
        }
      }
    }
    for (String note : diagnostic.notes()) {
      text.append('\n').append(gutter).append(" = note: ").append(printable(note));
    }
    diagnostic
        .help()
        .ifPresent(
            help -> text.append('\n').append(gutter).append(" = help: ").append(printable(help)));
    return text.toString();
  }

  private static void appendExcerpt(StringBuilder text, Span span, String gutter) {
    int[] line = span.lineText().codePoints().toArray();
    int caret = Math.max(0, Math.min(span.column() - 1, line.length));
    int from = line.length > WIDEST_EXCERPT ? Math.max(0, caret - CONTEXT) : 0;
    int to = Math.min(line.length, from + WIDEST_EXCERPT);
    String before = from > 0 ? "..." : "";
    String excerpt = new String(line, from, to - from).replaceAll("\\p{Cc}", " ");
    text.append('\n')
        .append(gutter.substring(Integer.toString(span.line()).length()))
        .append(span.line())
        .append(" | ")
        .append(before)
        .append(excerpt)
        .append(to < line.length ? "..." : "");
    text.append('\n')
        .append(gutter)
        .append(" | ")
        .append(" ".repeat(before.length() + caret - from))
        .append("^".repeat(Math.max(1, Math.min(span.length(), to - caret))));
  }

  /** Data is quoted in messages, and must not reach a terminal as control characters. */
  private static String printable(String text) {
    StringBuilder shown = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\n' -> shown.append("\\n");
        case '\r' -> shown.append("\\r");
        case '\t' -> shown.append("\\t");
        default ->
            shown.append(
                Character.isISOControl(c) ? String.format(Locale.ROOT, "\\u%04x", (int) c) : c);
      }
    }
    return shown.toString();
  }
}
