package dev.teckel.internal.jdbc.write;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.files.write.OutputProblems;
import dev.teckel.internal.jdbc.dialect.JdbcDialect;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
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
  /** The output's columns that the table lacks. */
  List<StructType.Field> missing(List<SqlColumn> table) {
    List<String> names = table.stream().map(SqlColumn::name).toList();
    return schema.fields().stream()
        .filter(field -> Names.matches(field.name(), names).isEmpty())
        .toList();
  }

  /** The same for the output without some columns. */
  TableFit without(List<String> names) {
    return new TableFit(
        origin,
        place,
        new StructType(
            schema.fields().stream().filter(field -> !names.contains(field.name())).toList()));
  }

  /** The table's column for each of the output's. Its others take their defaults. */
  List<SqlColumn> columns(List<SqlColumn> table, JdbcDialect dialect) {
    List<String> names = table.stream().map(SqlColumn::name).toList();
    List<SqlColumn> matched = new ArrayList<>();
    for (StructType.Field field : schema.fields()) {
      List<Integer> found = Names.matches(field.name(), names);
      if (found.size() != 1 || matched.contains(table.get(found.get(0)))) {
        throw OutputProblems.failed(
            origin,
            ErrorCode.INCOMPATIBLE_SCHEMAS,
            "has the column `" + field.name() + "`, which " + place + " lacks",
            Names.nearest(field.name(), names)
                    .map(near -> "did you mean `" + near + "`? If not, ")
                    .orElse("")
                + "drop it from the output, or add it to the table with `mergeSchema: true`");
      }
      SqlColumn column = table.get(found.get(0));
      if (!dialect.takes(column, field.type())) {
        DataType theirs = dialect.type(column);
        throw OutputProblems.failed(
            origin,
            ErrorCode.INCOMPATIBLE_SCHEMAS,
            "has `%s` as %s, but %s has it as %s"
                .formatted(field.name(), field.type(), place, theirs),
            "cast it to " + theirs);
      }
      matched.add(column);
    }
    return matched;
  }
}
