package dev.teckel.internal.parser.expr;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import java.util.Optional;

/**
 * The part of a document that a message is about.
 *
 * @param phrase how a sentence starts, as "asset `orders`" or "suite `gate`"
 * @param asset the asset that this concerns, if any
 */
public record Subject(String phrase, Optional<String> asset) {
  /** For what belongs to no named part. */
  public static final Subject DOCUMENT = new Subject("the document", Optional.empty());

  /** An input or a transformation. */
  public static Subject ofAsset(String name) {
    return new Subject("asset `" + name + "`", Optional.of(name));
  }

  /** An error whose sentence goes on with {@code predicate}. */
  public Diagnostic error(ErrorCode code, String predicate, Span span) {
    return place(Diagnostic.error(code, phrase + " " + predicate), span);
  }

  /** A warning whose sentence goes on with {@code predicate}. */
  public Diagnostic warning(String predicate, Span span) {
    return place(Diagnostic.warning(phrase + " " + predicate), span);
  }

  private Diagnostic place(Diagnostic diagnostic, Span span) {
    return asset.isPresent() ? diagnostic.at(new Origin(asset.get(), span)) : diagnostic.at(span);
  }
}
