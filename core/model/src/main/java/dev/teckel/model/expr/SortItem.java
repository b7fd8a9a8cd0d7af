package dev.teckel.model.expr;

/** An expression to sort by. */
public record SortItem(Expr value, boolean descending, boolean nullsFirst) {}
