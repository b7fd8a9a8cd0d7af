package dev.teckel.internal.jdbc;

import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.OutputRows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** Rows that the engine has written for a {@link Load}. */
record LoadFile(Path path, StructType schema, OptionalLong rows) {
  static LoadFile of(OutputRows rows, StructType columns, JdbcDatabase database)
      throws IOException {
    List<OutputRows.Column> numbered = new ArrayList<>();
    for (StructType.Field field : columns.fields()) {
      numbered.add(new OutputRows.Column(field.name(), "c" + numbered.size(), field.type()));
    }
    String format = database.dialect().stagingFormat(types(columns));
    Path file = database.run().folder().resolve("rows." + format);
    return new LoadFile(file, columns, rows.select(numbered).write(format, file, Map.of()));
  }

  /** Some columns of a schema, in the order of their names. */
  static StructType only(StructType schema, List<String> names) {
    return new StructType(
        names.stream().map(name -> schema.fields().get(schema.names().indexOf(name))).toList());
  }

  List<DataType> types() {
    return types(schema);
  }

  private static List<DataType> types(StructType schema) {
    return schema.fields().stream().map(StructType.Field::type).toList();
  }
}
