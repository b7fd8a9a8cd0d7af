package dev.teckel.internal.jdbc.sql;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What JDBC's own metadata says of a table. */
public final class Metadata {
  private Metadata() {}

  public static boolean exists(Connection connection, TableName table) throws SQLException {
    DatabaseMetaData database = connection.getMetaData();
    List<@Nullable String> place = place(connection, table);
    try (ResultSet tables = database.getTables(place.get(0), place.get(1), place.get(2), null)) {
      while (tables.next()) {
        // The names are taken as patterns, in which `_` is any character.
        if (tables.getString("TABLE_NAME").equals(place.get(2))
            && (place.get(1) == null
                || Objects.equals(place.get(1), tables.getString("TABLE_SCHEM")))) {
          return true;
        }
      }
      return false;
    }
  }

  /** The catalogue, the schema and the name of a table. */
  public static List<@Nullable String> place(Connection connection, TableName table)
      throws SQLException {
    List<@Nullable String> place = new ArrayList<>(table.stored(Identifiers.of(connection)));
    if (place.size() == 2 && !connection.getMetaData().supportsSchemasInTableDefinitions()) {
      place.add(1, null);
    }
    if (place.size() == 1) {
      place.add(0, connection.getSchema());
    }
    if (place.size() == 2) {
      place.add(0, connection.getCatalog());
    }
    return place;
  }

  public static List<TableName> cascades(Connection connection, TableName table)
      throws SQLException {
    List<@Nullable String> place = place(connection, table);
    List<TableName> children = new ArrayList<>();
    try (ResultSet keys =
        connection.getMetaData().getExportedKeys(place.get(0), place.get(1), place.get(2))) {
      while (keys.next()) {
        int rule = keys.getInt("DELETE_RULE");
        if (rule != DatabaseMetaData.importedKeyNoAction
            && rule != DatabaseMetaData.importedKeyRestrict) {
          List<String> names =
              Stream.of(keys.getString("FKTABLE_SCHEM"), keys.getString("FKTABLE_NAME"))
                  .filter(Objects::nonNull)
                  .toList();
          children.add(TableName.exactly(names));
        }
      }
    } catch (SQLFeatureNotSupportedException withoutKeys) {
      return List.of();
    }
    return children;
  }

  public static List<String> generated(Connection connection, TableName table) throws SQLException {
    List<@Nullable String> place = place(connection, table);
    List<String> names = new ArrayList<>();
    try (ResultSet columns =
        connection.getMetaData().getColumns(place.get(0), place.get(1), place.get(2), "%")) {
      // Drivers before JDBC 4.1 have only 23 columns.
      while (columns.getMetaData().getColumnCount() > 23 && columns.next()) {
        if (columns.getString("TABLE_NAME").equals(place.get(2))
            && "YES".equals(columns.getString("IS_GENERATEDCOLUMN"))
            && !"YES".equals(columns.getString("IS_AUTOINCREMENT"))) {
          names.add(columns.getString("COLUMN_NAME"));
        }
      }
    }
    return names;
  }
}
