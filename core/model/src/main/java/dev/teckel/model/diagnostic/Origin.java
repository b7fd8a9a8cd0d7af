package dev.teckel.model.diagnostic;

/** An asset, and the place in the document that concerns it. */
public record Origin(String asset, Span span) {
  /** The same asset, at a more exact place if that is known. */
  public Origin at(Span place) {
    return place.isKnown() ? new Origin(asset, place) : this;
  }
}
