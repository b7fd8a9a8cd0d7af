package dev.teckel.internal.jdbc;

import dev.teckel.internal.common.Names;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.List;

/**
 * Matches the columns of an output with those of its table, by name.
 *
 * @param place the table as messages show it
 */
record TableFit(Origin origin, String place, StructType schema) {
  /** The positions of the columns that {@code upsertKeys} names. */
  List<Integer> keys(List<String> names) {
    List<Integer> positions = new ArrayList<>();
    for (String name : names) {
      List<Integer> found = Names.matches(name, schema.names());
      if (found.size() != 1) {
        throw TeckelException.invalid(
            Names.suggest(
                problem(
                    ErrorCode.UNKNOWN_COLUMN,
                    "has `" + name + "` in `upsertKeys`, which is not one of its columns"),
                name,
                schema.names()));
      }
      positions.add(found.get(0));
    }
    return positions;
  }

  /** The table's column for each of the output's. Its others take their defaults. */
  List<SqlColumn> columns(List<SqlColumn> table, JdbcDialect dialect) {
    List<String> names = table.stream().map(SqlColumn::name).toList();
    List<SqlColumn> matched = new ArrayList<>();
    for (StructType.Field field : schema.fields()) {
      List<Integer> found = Names.matches(field.name(), names);
      if (found.size() != 1 || matched.contains(table.get(found.get(0)))) {
        throw TeckelException.failed(
            Names.suggest(
                problem(
                        ErrorCode.INCOMPATIBLE_SCHEMAS,
                        "has the column `" + field.name() + "`, which " + place + " lacks")
                    .withHelp("drop it from the output, or add it to the table"),
                field.name(),
                names));
      }
      SqlColumn column = table.get(found.get(0));
      if (!dialect.takes(column, field.type())) {
        DataType theirs = dialect.type(column);
        throw TeckelException.failed(
            problem(
                    ErrorCode.INCOMPATIBLE_SCHEMAS,
                    "has `"
                        + field.name()
                        + "` as "
                        + field.type()
                        + ", but "
                        + place
                        + " has it as "
                        + theirs)
                .withHelp("cast it to " + theirs));
      }
      matched.add(column);
    }
    return matched;
  }

  private Diagnostic problem(ErrorCode code, String predicate) {
    return Diagnostic.error(code, "output `" + origin.asset() + "` " + predicate).at(origin);
  }
}
