package dev.teckel.internal.parser.expr;

import dev.teckel.internal.common.Fact;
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
 * @param isOutput whether it is the output that writes that asset
 */
public record Subject(String phrase, Optional<String> asset, boolean isOutput) {
  /** For what belongs to no named part. */
  public static final Subject DOCUMENT = new Subject("the document", Optional.empty());

  public Subject(String phrase, Optional<String> asset) {
    this(phrase, asset, false);
  }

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

  /** What was said of an asset, as said of this. */
  public Diagnostic retold(Diagnostic said) {
    String message =
        Fact.PREDICATE.of(said).map(predicate -> phrase + " " + predicate).orElse(said.message());
    return new Diagnostic(
        said.level(), said.code(), message, asset, said.span(), said.notes(), said.help());
  }

  private Diagnostic place(Diagnostic diagnostic, Span span) {
    if (asset.isEmpty()) {
      return diagnostic.at(span);
    }
    Diagnostic placed = diagnostic.at(new Origin(asset.get(), span));
    return isOutput ? Fact.OUTPUT.add(placed, asset.get()) : placed;
  }
}
