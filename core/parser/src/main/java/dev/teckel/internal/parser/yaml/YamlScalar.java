package dev.teckel.internal.parser.yaml;

import dev.teckel.model.diagnostic.Span;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.common.ScalarStyle;

/** Text as YAML decodes it, before substitution, with the place of each of its characters. */
public final class YamlScalar implements Node {
  private final SourceFile file;
  private final String value;
  private final ScalarStyle style;
  private final boolean typed;
  private final int start;
  private final int end;
  private TemplateScope scope = TemplateScope.NONE;
  private Optional<Span.Use> use = Optional.empty();
  private int @Nullable [] offsets;

  /** The stretch from {@code start} to {@code end} holds the quotes, and no anchor or tag. */
  YamlScalar(SourceFile file, String value, ScalarStyle style, boolean typed, int start, int end) {
    this.file = file;
    this.value = value;
    this.style = style;
    this.typed = typed;
    this.start = start;
    this.end = end;
  }

  /** All the text of a file that is not YAML. */
  public static YamlScalar whole(SourceFile file) {
    return new YamlScalar(file, file.text(), ScalarStyle.PLAIN, false, 0, file.text().length());
  }

  /** A name that a file has for no text of its own, placed at its start. */
  public static YamlScalar title(SourceFile file, String text) {
    return new YamlScalar(file, "", ScalarStyle.PLAIN, false, 0, 0).standingFor(text);
  }

  /** Text that no file holds, at the place of this. */
  public YamlScalar standingFor(String text) {
    YamlScalar other =
        new YamlScalar(file, text.replace("$", "$$"), ScalarStyle.PLAIN, false, start, end);
    other.use = use;
    return other;
  }

  /** The same text, within a use of a template. */
  public YamlScalar within(TemplateScope names, Optional<Span.Use> reachedBy) {
    YamlScalar copy = new YamlScalar(file, value, style, typed, start, end);
    copy.scope = names;
    copy.use = reachedBy;
    return copy;
  }

  public TemplateScope scope() {
    return scope;
  }

  public String value() {
    return value;
  }

  /** Whether the text decides the type, as it does where there are no quotes. */
  public boolean isTyped() {
    return typed;
  }

  @Override
  public Span span() {
    return file.span(start, end).reachedBy(use);
  }

  /** Where the characters of the value from {@code from} up to {@code to} were written. */
  public Span span(int from, int to) {
    if (offsets == null) {
      offsets = align();
    }
    return file.span(offsets[from], to > from ? offsets[to - 1] + 1 : offsets[from]).reachedBy(use);
  }

  /**
   * Decoding changes only white space, doubled quotes and escapes, so the value and the text as
   * written can be walked side by side.
   */
  private int[] align() {
    String text = file.text();
    int[] aligned = new int[value.length() + 1];
    int written = contentStart();
    for (int i = 0; i < value.length(); i++) {
      written = skipToSourceOf(value.charAt(i), written);
      aligned[i] = written;
      if (isEscape(written)) {
        written +=
            Character.isHighSurrogate(value.charAt(i)) && text.charAt(written + 1) == 'U'
                ? 0
                : escapeLength(written);
      } else if (written < end && text.charAt(written) == value.charAt(i)) {
        written += style == ScalarStyle.SINGLE_QUOTED && value.charAt(i) == '\'' ? 2 : 1;
      }
      written = Math.min(written, end);
    }
    aligned[value.length()] = written;
    return aligned;
  }

  private int contentStart() {
    return switch (style) {
      case SINGLE_QUOTED, DOUBLE_QUOTED -> start + 1;
      case LITERAL, FOLDED -> Math.min(end, Math.max(start, file.text().indexOf('\n', start) + 1));
      default -> start;
    };
  }

  /** White space in the value may come from folding, and then has no character of its own. */
  private int skipToSourceOf(char decoded, int from) {
    String text = file.text();
    int written = from;
    while (written < end
        && text.charAt(written) != decoded
        && !Character.isWhitespace(decoded)
        && (!isEscape(written) || text.charAt(written + 1) == '\n')) {
      written++;
    }
    return written;
  }

  private boolean isEscape(int offset) {
    return style == ScalarStyle.DOUBLE_QUOTED
        && offset + 1 < end
        && file.text().charAt(offset) == '\\';
  }

  private int escapeLength(int offset) {
    return switch (file.text().charAt(offset + 1)) {
      case 'x' -> 4;
      case 'u' -> 6;
      case 'U' -> 10;
      default -> 2;
    };
  }
}
