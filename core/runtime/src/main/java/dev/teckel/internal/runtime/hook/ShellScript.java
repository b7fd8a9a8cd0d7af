package dev.teckel.internal.runtime.hook;

import dev.teckel.model.Hooks;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A hook's command as a script that holds no value of a variable or secret. Each value is an
 * environment variable, and the script names it in the way that suits the quoting at its place. The
 * shell never parses what a variable expands to, so a value stays text even where this class
 * misjudges the quoting.
 */
final class ShellScript {
  /** Marks the place of a value. No command can hold this character. */
  private static final char VALUE = '\0';

  private static final int NO_END = -1;
  private static final Pattern HERE_OPERATOR =
      Pattern.compile(
          "(<<-?)[ \\t]*((?:'[^'\\x00]*'|\"[^\"\\x00]*\"|\\\\?[^\\s;&|<>()'\"\\x00])+)");

  /** A here-document whose text starts on the next line. */
  private record HereDocument(String delimiter, boolean quoted, boolean stripsTabs) {}

  private final List<String> values = new ArrayList<>();
  private final Map<String, String> variables = new LinkedHashMap<>();
  private final StringBuilder script = new StringBuilder();
  private final Deque<HereDocument> awaited = new ArrayDeque<>();
  private final String source;
  private int at;

  /**
   * @throws IllegalArgumentException if a value cannot be passed as text; the message says why
   */
  ShellScript(List<Hooks.Piece> pieces) {
    StringBuilder marked = new StringBuilder();
    for (Hooks.Piece piece : pieces) {
      if (piece.text().indexOf(VALUE) >= 0) {
        throw new IllegalArgumentException("it holds a NUL character");
      }
      marked.append(piece.isValue() ? String.valueOf(VALUE) : piece.text());
      if (piece.isValue()) {
        values.add(piece.text());
      }
    }
    source = marked.toString();
    if (values.isEmpty()) {
      script.append(source);
    } else {
      code(NO_END, source.length());
    }
  }

  String text() {
    return script.toString();
  }

  Map<String, String> variables() {
    return variables;
  }

  /** Copies shell code, up to and including the character that closes it. */
  private void code(int end, int limit) {
    int depth = 0;
    while (at < limit) {
      char c = source.charAt(at);
      if (c == end && depth == 0) {
        copy(1);
        return;
      }
      switch (c) {
        case VALUE -> value("\"", "\"");
        case '\'' -> singleQuoted();
        case '"' -> {
          copy(1);
          expanding('"', limit);
        }
        case '#' -> comment();
        case '<' -> redirection();
        case '\n' -> hereDocuments();
        case '(', ')' -> {
          depth = Math.max(0, depth + (c == '(' ? 1 : -1));
          copy(1);
        }
        default -> expansionOrCharacter(limit);
      }
    }
  }

  /** Copies what stands in double quotes or a here-document, where expansions are not split. */
  private void expanding(int end, int limit) {
    while (at < limit) {
      char c = source.charAt(at);
      if (c == end) {
        copy(1);
        return;
      }
      if (c == VALUE) {
        value("", "");
      } else {
        expansionOrCharacter(limit);
      }
    }
  }

  private void expansionOrCharacter(int limit) {
    char c = source.charAt(at);
    if ((c == '\\' || c == '$') && at + 1 < limit && source.charAt(at + 1) == VALUE) {
      // The character would act on the reference that follows, so it is made literal.
      script.append('\\');
      copy(1);
    } else if (source.startsWith("$((", at)) {
      arithmetic(limit);
    } else if (c == '`' || source.startsWith("$(", at)) {
      copy(c == '`' ? 1 : 2);
      code(c == '`' ? '`' : ')', limit);
    } else {
      copy(c == '\\' ? 2 : 1);
    }
  }

  /** Here the shell does evaluate what a variable holds, so only a number is safe. */
  private void arithmetic(int limit) {
    copy(2);
    for (int depth = 1; depth > 0 && at < limit; ) {
      char c = source.charAt(at);
      if (c != VALUE) {
        depth += c == '(' ? 1 : c == ')' ? -1 : 0;
        copy(1);
      } else if (values.get(variables.size()).matches("[+-]?[0-9]+")) {
        value("", "");
      } else {
        throw new IllegalArgumentException("a value inside `$((...))` is not a whole number");
      }
    }
  }

  private void singleQuoted() {
    copy(1);
    while (at < source.length() && source.charAt(at) != '\'') {
      valueOrCharacter("'\"", "\"'");
    }
    copy(1);
  }

  private void comment() {
    boolean startsWord = at == 0 || " \t\n;&|(".indexOf(source.charAt(at - 1)) >= 0;
    copy(1);
    while (startsWord && at < source.length() && source.charAt(at) != '\n') {
      valueOrCharacter("", "");
    }
  }

  /** A quoted delimiter would keep references from expanding, so it is swapped for a bare one. */
  private void redirection() {
    Matcher operator = HERE_OPERATOR.matcher(source).region(at, source.length());
    if (!operator.lookingAt()) {
      copy(source.startsWith("<<<", at) ? 3 : 1);
      return;
    }
    String delimiter = operator.group(2).replaceAll("['\"\\\\]", "");
    HereDocument document =
        new HereDocument(
            delimiter, !delimiter.equals(operator.group(2)), operator.group(1).endsWith("-"));
    awaited.add(document);
    script.append(operator.group(1)).append(newDelimiter(document));
    at = operator.end();
  }

  private static String newDelimiter(HereDocument document) {
    return document.quoted() ? "TECKEL_END_OF_TEXT" : document.delimiter();
  }

  private void hereDocuments() {
    copy(1);
    List<HereDocument> documents = List.copyOf(awaited);
    awaited.clear();
    for (HereDocument document : documents) {
      String line =
          "^"
              + (document.stripsTabs() ? "\\t*" : "")
              + Pattern.quote(document.delimiter())
              + "$\\n?";
      Matcher last = Pattern.compile(line, Pattern.MULTILINE | Pattern.UNIX_LINES).matcher(source);
      boolean closed = last.find(at);
      int limit = closed ? last.start() : source.length();
      if (document.quoted()) {
        literalText(limit);
      } else {
        expanding(NO_END, limit);
      }
      if (closed) {
        script.append(newDelimiter(document)).append('\n');
        at = Math.max(at, last.end());
      }
    }
  }

  private void literalText(int limit) {
    while (at < limit) {
      if ("\\$`".indexOf(source.charAt(at)) >= 0) {
        script.append('\\');
      }
      valueOrCharacter("", "");
    }
  }

  private void valueOrCharacter(String before, String after) {
    if (source.charAt(at) == VALUE) {
      value(before, after);
    } else {
      copy(1);
    }
  }

  private void value(String before, String after) {
    String name = "TECKEL_VALUE_" + (variables.size() + 1);
    variables.put(name, values.get(variables.size()));
    script.append(before).append("${").append(name).append('}').append(after);
    at++;
  }

  private void copy(int count) {
    int end = Math.min(source.length(), at + count);
    script.append(source, at, end);
    at = end;
  }
}
