package dev.teckel.model.source;

import dev.teckel.model.diagnostic.Span;

/** The name of a column as written, with its qualifier or backticks if it has any. */
public record ColumnName(String text, Span span) {}
