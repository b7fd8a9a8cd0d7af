package dev.teckel.model.source;

/** A column to sort by (§8.4). */
public record SortColumn(ColumnName column, boolean descending, boolean nullsFirst) {}
