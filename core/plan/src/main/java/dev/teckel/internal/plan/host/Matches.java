package dev.teckel.internal.plan.host;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The matches of a pattern in a string, as RE2 finds them. */
final class Matches {
  /** Rows in a row mostly have the same pattern. */
  private static final AtomicReference<com.google.re2j.Pattern> LATEST =
      new AtomicReference<>(com.google.re2j.Pattern.compile(""));

  private final String text;
  private final com.google.re2j.Matcher matcher;

  private Matches(String text, com.google.re2j.Pattern pattern) {
    this.text = text;
    this.matcher = pattern.matcher(text);
  }

  /** Nothing for an invalid pattern. */
  static Optional<Matches> of(String text, String pattern) {
    com.google.re2j.Pattern compiled = Objects.requireNonNull(LATEST.get());
    if (!compiled.pattern().equals(pattern)) {
      try {
        compiled = com.google.re2j.Pattern.compile(pattern);
      } catch (com.google.re2j.PatternSyntaxException invalid) {
        return Optional.empty();
      }
      LATEST.set(compiled);
    }
    return Optional.of(new Matches(text, compiled));
  }

  boolean any() {
    return matcher.find();
  }

  Optional<String> first(int group) {
    return Optional.of(matcher.find() ? group(group) : "");
  }

  private String group(int number) {
    return number > matcher.groupCount()
        ? ""
        : Objects.requireNonNullElse(matcher.group(number), "");
  }

  /** Moves on to the first match from a place, or from the next character after an empty match. */
  private boolean next() {
    int from = matcher.end();
    if (matcher.start() < from) {
      return matcher.find(from);
    }
    return from < text.length() && matcher.find(text.offsetByCodePoints(from, 1));
  }

  List<@Nullable String> all() {
    List<@Nullable String> found = new ArrayList<>();
    for (boolean more = matcher.find(); more; more = next()) {
      found.add(matcher.groupCount() == 0 ? "" : matcher.group(1));
    }
    return found;
  }

  /** An empty match right after another is none. */
  String replace(String replacement) {
    StringBuilder result = new StringBuilder();
    int copied = 0;
    int previous = -1;
    for (boolean more = matcher.find(); more; more = next()) {
      if (matcher.end() > previous) {
        result.append(text, copied, matcher.start());
        appendReplacement(replacement, result);
        copied = matcher.end();
        previous = copied;
      }
    }
    return result.append(text, copied, text.length()).toString();
  }

  private void appendReplacement(String replacement, StringBuilder result) {
    boolean escaped = false;
    for (int i = 0; i < replacement.length(); i++) {
      char next = replacement.charAt(i);
      if (escaped && next >= '0' && next <= '9') {
        result.append(group(next - '0'));
      } else if (escaped || next != '\\') {
        result.append(next);
      }
      escaped = !escaped && next == '\\';
    }
  }

  /** An empty match at the start of a piece cuts off one character. */
  List<String> split() {
    List<String> pieces = new ArrayList<>();
    int from = 0;
    while (from < text.length() && matcher.find(from)) {
      int cut = matcher.end() == from ? text.offsetByCodePoints(from, 1) : matcher.start();
      if (matcher.end() == from && cut == text.length()) {
        break;
      }
      pieces.add(text.substring(from, cut));
      from = Math.max(cut, matcher.end());
    }
    pieces.add(text.substring(from));
    return pieces;
  }
}
