package dev.teckel.internal.parser.substitution;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.parser.expr.PlacedText;
import dev.teckel.internal.parser.expr.Subject;
import dev.teckel.internal.parser.yaml.YamlScalar;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A scalar with values in the place of its placeholders. A value has its placeholder's place. */
public final class Substituted implements PlacedText {
  private static final int LONGEST_SHOWN = 60;

  /** A part of the scalar, and the text that stands for it from {@code offset} on. */
  public record Piece(TextPart part, String text, int offset) {}

  private final YamlScalar scalar;
  private final String text;
  private final List<Piece> pieces;

  private Substituted(YamlScalar scalar, String text, List<Piece> pieces) {
    this.scalar = scalar;
    this.text = text;
    this.pieces = pieces;
  }

  /** Substitutes, or tells {@code errors} of every placeholder that prevents it. */
  public static Optional<Substituted> of(
      YamlScalar scalar,
      Quotes.Language language,
      List<String> reserved,
      Resolver resolver,
      Subject subject,
      Consumer<Diagnostic> errors) {
    StringBuilder text = new StringBuilder();
    Quotes quotes = new Quotes(language, text);
    List<Piece> pieces = new ArrayList<>();
    boolean complete = true;
    for (TextPart part : TextPart.split(scalar.value(), reserved)) {
      Optional<String> value = Optional.of(part.text());
      if (part.kind() == TextPart.Kind.VARIABLE || part.kind() == TextPart.Kind.SECRET) {
        Span span = scalar.span(part.start(), part.end());
        // A line break in a value would end a comment, so nothing is put there.
        Optional<String> found = quotes.inComment() ? Optional.of(" ") : resolver.value(part);
        if (resolver.exceedsLimitWith(found.orElse(""))) {
          errors.accept(
              subject.error(
                  ErrorCode.LIMIT,
                  "takes the values put into this pipeline beyond 64 MiB in all",
                  span));
          return Optional.empty();
        }
        if (!quotes.inComment()) {
          resolver.noteDefault(part, span);
        }
        value = found.flatMap(quotes::escape);
        if (value.isPresent()
            && quotes.inCode()
            && isCode(found.orElseThrow(), part, scalar, language)) {
          errors.accept(strayCode(found.orElseThrow(), part, subject, span));
          complete = false;
        } else if (value.isEmpty()) {
          errors.accept(
              found.isEmpty()
                  ? resolver.unresolved(part, subject, span)
                  : subject
                      .error(
                          ErrorCode.SYNTAX,
                          "puts `"
                              + part.text()
                              + "` where its value could end the quotes around it",
                          span)
                      .withHelp("use plain 'single quotes' there"));
          complete = false;
        }
      }
      pieces.add(new Piece(part, value.orElse(""), text.length()));
      text.append(value.orElse(""));
      if (text.length() > Limits.DOCUMENT_BYTES) {
        errors.accept(
            subject.error(
                ErrorCode.LIMIT,
                "has a value that substitution makes larger than a document may be",
                scalar.span()));
        return Optional.empty();
      }
    }
    pieces.removeIf(piece -> piece.text().isEmpty() && piece.part().kind() == TextPart.Kind.TEXT);
    return complete
        ? Optional.of(new Substituted(scalar, text.toString(), pieces))
        : Optional.empty();
  }

  /** Whether a value from outside the document would add code to the code that is written. */
  private static boolean isCode(
      String value, TextPart part, YamlScalar scalar, Quotes.Language language) {
    String written = scalar.value();
    boolean whole = written.strip().length() == part.end() - part.start();
    return !whole
        && !part.fallback().equals(Optional.of(value))
        && !CodeOperands.isList(value, language)
        && !CodeOperands.continuesName(value, written, part);
  }

  private static Diagnostic strayCode(String value, TextPart part, Subject subject, Span span) {
    boolean secret = part.kind() == TextPart.Kind.SECRET;
    String placeholder = secret ? "{{secrets." + part.text() + "}}" : "${" + part.text() + "}";
    Diagnostic error =
        subject
            .error(
                ErrorCode.UNRESOLVED_VARIABLE,
                "uses the "
                    + (secret ? "secret" : "variable")
                    + " `"
                    + part.text()
                    + "` within code, but its value is not a name, a literal or a list of those",
                span)
            .withHelp(
                "for text or a date, write `'"
                    + placeholder
                    + "'`; for code that you trust, make `"
                    + placeholder
                    + "` the whole field");
    return secret
        ? error
        : error.withNote(
            value.isBlank()
                ? "it is empty"
                : "it is `"
                    + (value.length() > LONGEST_SHOWN
                        ? value.substring(0, LONGEST_SHOWN) + "..."
                        : value)
                    + "`");
  }

  /** The pieces of the text, in order. */
  public List<Piece> pieces() {
    return pieces;
  }

  @Override
  public String text() {
    return text;
  }

  @Override
  public Span span(int start, int end) {
    if (pieces.isEmpty()) {
      return scalar.span();
    }
    int from = written(start, false);
    return scalar.span(from, end > start ? written(end - 1, true) : from);
  }

  /** The caller masks whole secrets, but could not tell a word cut out of one. */
  @Override
  public String shown(int start, int end) {
    StringBuilder shown = new StringBuilder();
    for (int i = Math.max(0, indexAt(start));
        i < pieces.size() && pieces.get(i).offset() < end;
        i++) {
      Piece piece = pieces.get(i);
      shown.append(
          piece.part().kind() == TextPart.Kind.SECRET
              ? "***"
              : text.substring(
                  Math.max(start, piece.offset()),
                  Math.min(end, piece.offset() + piece.text().length())));
    }
    return shown.toString();
  }

  /** The offset in the scalar at which the character at {@code offset} starts, or else ends. */
  private int written(int offset, boolean after) {
    Piece piece = pieces.get(indexAt(offset));
    TextPart part = piece.part();
    if (part.kind() == TextPart.Kind.TEXT) {
      return Math.min(part.end(), part.start() + offset - piece.offset() + (after ? 1 : 0));
    }
    return after || offset == text.length() ? part.end() : part.start();
  }

  /** The last piece that starts at or before an offset. */
  private int indexAt(int offset) {
    int low = 0;
    int high = pieces.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (pieces.get(middle).offset() <= offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }
}
