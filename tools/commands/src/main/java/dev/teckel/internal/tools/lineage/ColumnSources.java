package dev.teckel.internal.tools.lineage;

import java.util.List;
import java.util.Map;

/**
 * The columns that an asset reads.
 *
 * @param columns what each of its own is computed from
 * @param rows what decides which rows it has, and their order
 */
public record ColumnSources(Map<String, List<Link>> columns, List<Link> rows) {}
