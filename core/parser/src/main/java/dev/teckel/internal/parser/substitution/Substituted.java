package dev.teckel.internal.parser.substitution;

import dev.teckel.internal.parser.expr.Subject;
import dev.teckel.internal.parser.lex.PlacedText;
import dev.teckel.internal.parser.lex.Quotes;
import dev.teckel.internal.parser.yaml.TemplateScope;
import dev.teckel.internal.parser.yaml.YamlScalar;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.Span;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A scalar with values in the place of its placeholders. A value has its placeholder's place. */
public final class Substituted implements PlacedText {

  /**
   * A part of the scalar, and the text that stands for it from {@code offset} on.
   *
   * @param caller where it was written, if it is a template's argument
   */
  public record Piece(TextPart part, String text, int offset, Optional<TemplateScope> caller) {}

  private final YamlScalar scalar;
  private final String text;
  private final List<Piece> pieces;

  Substituted(YamlScalar scalar, String text, List<Piece> pieces) {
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
    return new Substitution(resolver, subject, errors).of(scalar, language, reserved);
  }

  boolean holdsSecret() {
    return pieces.stream().anyMatch(piece -> piece.part().kind() == TextPart.Kind.SECRET);
  }

  @Override
  public Optional<String> asset(String name, int offset) {
    Optional<TemplateScope> caller =
        pieces.isEmpty() ? Optional.empty() : pieces.get(indexAt(offset)).caller();
    return caller.isPresent()
        ? Optional.of(caller.get().asset(name))
        : Optional.ofNullable(scalar.scope().assets().get(name));
  }

  @Override
  public boolean isArgument(int offset) {
    return !pieces.isEmpty() && pieces.get(indexAt(offset)).caller().isPresent();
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
