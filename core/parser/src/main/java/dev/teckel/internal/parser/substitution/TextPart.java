package dev.teckel.internal.parser.substitution;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A stretch of a scalar: text as written, or one placeholder.
 *
 * @param text the text, or the name in the placeholder
 * @param fallback a variable's default
 */
public record TextPart(Kind kind, String text, Optional<String> fallback, int start, int end) {
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "\\$\\{(?<variable>[\\w.]++)(?::(?<fallback>[^}]*+))?}|\\{\\{ *+secrets\\.(?<secret>[\\w-]++) *+}}");

  /** What a part stands for. */
  public enum Kind {
    TEXT,
    VARIABLE,
    SECRET,
    /** A placeholder that is filled later, as the key in the URL of an {@code enrich} step is. */
    RESERVED
  }

  /** Cuts a value into parts in one pass; {@code ${name}} is no variable for a reserved name. */
  public static List<TextPart> split(String value, List<String> reserved) {
    List<TextPart> parts = new ArrayList<>();
    int lastBrace = value.lastIndexOf('}');
    int textStart = 0;
    for (int i = 0; i < value.length(); ) {
      Optional<TextPart> special = special(value, i, reserved, i < lastBrace);
      if (special.isEmpty()) {
        i++;
        continue;
      }
      parts.add(text(value.substring(textStart, i), textStart, i));
      parts.add(special.get());
      i = special.get().end();
      textStart = i;
    }
    parts.add(text(value.substring(textStart), textStart, value.length()));
    return parts;
  }

  /** The escape or placeholder that starts at an offset, if one does. */
  private static Optional<TextPart> special(
      String value, int start, List<String> reserved, boolean closable) {
    if (value.startsWith("$$", start)) {
      return Optional.of(text("$", start, start + 2));
    }
    if (value.startsWith("{{{{", start)) {
      return Optional.of(text("{{", start, start + 4));
    }
    if (!closable || !(value.startsWith("${", start) || value.startsWith("{{", start))) {
      return Optional.empty();
    }
    for (String name : reserved) {
      if (value.startsWith("${" + name + "}", start)) {
        return Optional.of(
            new TextPart(Kind.RESERVED, name, Optional.empty(), start, start + name.length() + 3));
      }
    }
    Matcher found = PLACEHOLDER.matcher(value).region(start, value.length());
    if (!found.lookingAt()) {
      return Optional.empty();
    }
    String secret = found.group("secret");
    return Optional.of(
        secret != null
            ? new TextPart(Kind.SECRET, secret, Optional.empty(), start, found.end())
            : new TextPart(
                Kind.VARIABLE,
                found.group("variable"),
                Optional.ofNullable(found.group("fallback")),
                start,
                found.end()));
  }

  private static TextPart text(String text, int start, int end) {
    return new TextPart(Kind.TEXT, text, Optional.empty(), start, end);
  }
}
