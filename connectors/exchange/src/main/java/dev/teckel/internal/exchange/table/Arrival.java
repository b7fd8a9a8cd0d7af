package dev.teckel.internal.exchange.table;

import dev.teckel.internal.files.option.TableChange;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.OutputRows;
import java.util.List;

/**
 * An output's rows in the columns of their table.
 *
 * @param all those that delete their keys too
 * @param written those that the table gets
 */
public record Arrival(OutputRows all, OutputRows written) {
  /** The columns of some rows, but for those that only mark a row as deleted. */
  public static StructType kept(
      OutputRows given, TableChange change, List<String> table, Origin origin) {
    List<String> markers = change.markers(given, table, origin);
    return new StructType(
        given.schema().fields().stream().filter(field -> !markers.contains(field.name())).toList());
  }

  /** Checks the keys of an upsert, and that each row meets a {@code replaceWhere}. */
  public static Arrival of(
      OutputRows given, TableChange change, List<OutputRows.Column> columns, Origin origin) {
    OutputRows all = change.upserts() ? given.keyedBy(change.keys(given.schema(), origin)) : given;
    OutputRows rows =
        change
            .deleteWhen()
            .map(condition -> all.filter(TableChange.DELETE_WHEN, condition).others())
            .orElse(all)
            .select(columns);
    return new Arrival(
        all.select(columns),
        change
            .replaceWhere()
            .map(condition -> rows.filter(TableChange.REPLACE_WHERE, condition).required())
            .orElse(rows));
  }
}
