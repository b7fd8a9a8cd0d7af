package dev.teckel.internal.delta.read;

import dev.teckel.internal.exchange.table.FileFooter;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Gives the columns and fields of a footer the names that a table's column mapping has for them.
 *
 * @param byId whether a field's id tells it, and not its physical name
 */
record MappedNames(boolean byId) {
  void name(FileFooter.Node group, List<StructField> fields, Function<StructField, String> name) {
    IdentityHashMap<FileFooter.Node, String> names = new IdentityHashMap<>();
    for (StructField field : fields) {
      find(group, field)
          .ifPresent(
              node -> {
                names.put(node, name.apply(field));
                nameParts(node, field.getDataType());
              });
    }
    group.name(node -> Optional.ofNullable(names.get(node)), fields.stream().map(name).toList());
  }

  private Optional<FileFooter.Node> find(FileFooter.Node group, StructField field) {
    String physical = ColumnMapping.getPhysicalName(field);
    List<FileFooter.Node> found =
        group.children().stream()
            .filter(
                node ->
                    (byId && node.element().isSetField_id())
                        ? node.element().getField_id() == ColumnMapping.getColumnId(field)
                        : node.name().equalsIgnoreCase(physical))
            .toList();
    return found.stream()
        .filter(node -> node.name().equals(physical))
        .findFirst()
        .or(() -> found.stream().findFirst());
  }

  private void nameParts(FileFooter.Node node, DataType type) {
    if (type instanceof StructType struct) {
      name(node, struct.fields(), StructField::getName);
    } else if (type instanceof ArrayType array) {
      nameParts(node.parts(false).get(0), array.getElementType());
    } else if (type instanceof MapType map) {
      nameParts(node.parts(true).get(0), map.getKeyType());
      nameParts(node.parts(true).get(1), map.getValueType());
    }
  }
}
