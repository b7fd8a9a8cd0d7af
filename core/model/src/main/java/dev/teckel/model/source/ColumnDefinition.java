package dev.teckel.model.source;

import dev.teckel.model.expr.Expression;

/** A column and the expression that gives its value. */
public record ColumnDefinition(ColumnName name, Expression expression) {}
