package dev.teckel.internal.iceberg;

import dev.teckel.internal.exchange.BadValue;
import dev.teckel.internal.exchange.RowReader;
import dev.teckel.internal.exchange.table.FileFooter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Keeps NULL out of the fields that a table requires. Engines write every field as optional. */
final class RequiredFields {
  private RequiredFields() {}

  /** False if the footer shows that the file is in order. */
  static boolean needsRows(FileFooter footer, Schema schema) {
    return footer.root().children().stream()
        .anyMatch(
            node ->
                requiresAny(schema.asStruct().field(node.name()))
                    && !FileMetrics.nulls(footer, node).equals(Optional.of(0L)));
  }

  static void check(Path file, FileFooter footer, Schema schema, Runnable checkCancelled)
      throws IOException {
    List<Types.NestedField> columns =
        footer.root().children().stream()
            .map(node -> schema.asStruct().field(node.name()))
            .toList();
    try (RowReader rows = new RowReader(file)) {
      for (Object[] row = rows.read(); row != null; row = rows.read()) {
        check(row, columns, schema);
        checkCancelled.run();
      }
    }
  }

  /** A map's key is never NULL. */
  private static boolean requiresAny(Types.NestedField field) {
    return field.isRequired() || requiresWithin(field.type());
  }

  private static boolean requiresWithin(Type type) {
    if (type instanceof Types.MapType map) {
      return requiresWithin(map.keyType()) || requiresAny(map.field(map.valueId()));
    }
    return type.isNestedType()
        && type.asNestedType().fields().stream().anyMatch(RequiredFields::requiresAny);
  }

  private static void check(
      @Nullable Object[] values, List<Types.NestedField> fields, Schema schema) {
    for (int i = 0; i < values.length; i++) {
      Types.NestedField field = fields.get(i);
      if (values[i] == null && field.isRequired()) {
        throw new BadValue(
            schema.findColumnName(field.fieldId()), "a NULL, which the table does not allow there");
      }
      if (values[i] instanceof Object[] struct) {
        check(struct, field.type().asNestedType().fields(), schema);
      } else if (values[i] instanceof List<?> items) {
        for (Object item : items) {
          check(
              field.type().isMapType() ? (Object[]) item : new @Nullable Object[] {item},
              field.type().asNestedType().fields(),
              schema);
        }
      }
    }
  }
}
