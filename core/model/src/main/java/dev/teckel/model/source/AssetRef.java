package dev.teckel.model.source;

import dev.teckel.model.diagnostic.Span;

/** A mention of an asset by its name (§5.1). */
public record AssetRef(String name, Span span) {}
