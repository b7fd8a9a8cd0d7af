package dev.teckel.internal.runtime.quality;

import dev.teckel.model.expr.Expr;
import java.util.List;

/**
 * What a check asks of each row.
 *
 * @param valid true or false, or NULL for a row that the check ignores
 * @param reason what is wrong with a row that fails, such as "`id` is NULL"
 */
record RowTest(List<String> columns, Expr valid, String reason) {}
