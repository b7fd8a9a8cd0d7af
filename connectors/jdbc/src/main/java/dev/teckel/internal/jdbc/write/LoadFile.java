package dev.teckel.internal.jdbc.write;

import dev.teckel.internal.jdbc.dialect.JdbcDatabase;
import dev.teckel.internal.jdbc.dialect.JdbcSelection;
import dev.teckel.internal.jdbc.dialect.Load;
import dev.teckel.internal.jdbc.parquet.ParquetCursor;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.ScanRequest;
import dev.teckel.spi.Splits;
import dev.teckel.spi.TableSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** Rows that the engine has written for a {@link Load}. */
record LoadFile(Path path, Load.Format format, StructType schema, OptionalLong rows) {
  static LoadFile forAnyColumns(OutputRows rows, StructType columns, JdbcDatabase database)
      throws IOException {
    return of(rows, database.dialect().commonFormat(types(columns)), columns, database);
  }

  static LoadFile of(OutputRows rows, Load.Format format, StructType columns, JdbcDatabase database)
      throws IOException {
    List<OutputRows.Column> numbered = new ArrayList<>();
    for (StructType.Field field : columns.fields()) {
      numbered.add(new OutputRows.Column(field.name(), "c" + numbered.size(), field.type()));
    }
    String name = format.name().toLowerCase(Locale.ROOT);
    Path file = database.run().folder().resolve("rows." + name);
    return new LoadFile(
        file,
        format,
        columns,
        rows.select(numbered).write(name, file, Map.of("compression", "none")));
  }

  /**
   * The same rows in a form that these columns take, which may not be those they were staged for.
   */
  LoadFile suiting(List<SqlColumn> columns, OutputRows engine, JdbcDatabase database)
      throws IOException {
    if (format != Load.Format.PARQUET
        || (database.dialect().takesParquet(columns, types()) && ParquetCursor.canRead(path))) {
      return this;
    }
    TableSource staged =
        new TableSource() {
          @Override
          public Description describe() {
            return new Description(schema, rows, Optional.of(""));
          }

          @Override
          public Splits scan(ScanRequest all) {
            return JdbcSelection.inParquet(path, "the staged rows", types(), true);
          }
        };
    return forAnyColumns(engine.read(staged), schema, database);
  }

  /** Some columns of a schema, in the order of their names. */
  static StructType only(StructType schema, List<String> names) {
    return new StructType(
        names.stream().map(name -> schema.fields().get(schema.names().indexOf(name))).toList());
  }

  List<DataType> types() {
    return types(schema);
  }

  static List<DataType> types(StructType schema) {
    return schema.fields().stream().map(StructType.Field::type).toList();
  }
}
