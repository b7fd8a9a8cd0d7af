package dev.teckel.internal.jdbc.dialect;

import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import java.sql.Types;

/** The types of JDBC and of standard SQL. */
final class StandardTypes {
  private StandardTypes() {}

  static DataType read(SqlColumn column) {
    return switch (column.code()) {
      case Types.BOOLEAN -> SimpleType.BOOLEAN;
      case Types.BIT -> column.precision() > 1 ? SimpleType.BINARY : SimpleType.BOOLEAN;
      case Types.TINYINT -> SimpleType.SHORT;
      case Types.SMALLINT -> column.signed() ? SimpleType.SHORT : SimpleType.INTEGER;
      case Types.INTEGER -> column.signed() ? SimpleType.INTEGER : SimpleType.LONG;
      case Types.BIGINT -> column.signed() ? SimpleType.LONG : new DecimalType(20, 0);
      case Types.REAL -> SimpleType.FLOAT;
      case Types.FLOAT, Types.DOUBLE -> SimpleType.DOUBLE;
      case Types.NUMERIC, Types.DECIMAL -> column.decimal();
      case Types.DATE -> SimpleType.DATE;
      case Types.TIME -> SimpleType.TIME;
      case Types.TIMESTAMP -> SimpleType.TIMESTAMP_NTZ;
      case Types.TIMESTAMP_WITH_TIMEZONE -> SimpleType.TIMESTAMP;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
          column.typeName().equals("uuid") ? SimpleType.STRING : SimpleType.BINARY;
      default -> SimpleType.STRING;
    };
  }

  static String definition(DataType type) {
    if (type instanceof DecimalType decimal) {
      return "DECIMAL(" + decimal.precision() + "," + decimal.scale() + ")";
    }
    if (!(type instanceof SimpleType simple)) {
      return definition(SimpleType.STRING);
    }
    return switch (simple) {
      case BOOLEAN, INTEGER, DATE -> simple.name();
      case BYTE, SHORT -> "SMALLINT";
      case LONG -> "BIGINT";
      case FLOAT -> "REAL";
      case DOUBLE -> "DOUBLE PRECISION";
      case BINARY -> "BLOB";
      case TIME -> "TIME(6)";
      case TIMESTAMP_NTZ -> "TIMESTAMP(6)";
      case TIMESTAMP -> "TIMESTAMP(6) WITH TIME ZONE";
      default -> "VARCHAR(4000)";
    };
  }

  static boolean takes(DataType theirs, DataType ours) {
    if (ours instanceof ArrayType values && theirs instanceof ArrayType held) {
      return takes(held.element(), values.element());
    }
    if (ours == SimpleType.NULL || ours.equals(theirs)) {
      return true;
    }
    if (theirs == SimpleType.STRING) {
      return ours != SimpleType.BINARY;
    }
    if (ours instanceof DecimalType exact) {
      return theirs == SimpleType.DOUBLE
          || (theirs instanceof DecimalType held && held.scale() >= exact.scale());
    }
    if (theirs == SimpleType.TIMESTAMP || theirs == SimpleType.TIMESTAMP_NTZ) {
      return ours.isDateOrTimestamp();
    }
    return ours.isWhole()
        ? theirs.isNumeric() && theirs != SimpleType.FLOAT
        : ours == SimpleType.FLOAT && theirs == SimpleType.DOUBLE;
  }
}
