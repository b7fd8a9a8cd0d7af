package dev.teckel.internal.iceberg.table;

import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.internal.exchange.table.FileFooter;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.MappedFields;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.UUIDType;

/** Iceberg knows a column by its id, and an engine by its name. This gives a footer the other. */
public final class FieldIds {
  private final FileFooter footer;

  /** The ids of names, for a file that has none of its own. */
  private final Optional<NameMapping> mapping;

  public FieldIds(FileFooter footer, TableMetadata metadata, String file) {
    this.footer = footer;
    if (footer.root().children().stream().anyMatch(column -> column.element().isSetField_id())) {
      mapping = Optional.empty();
      return;
    }
    mapping =
        Optional.ofNullable(metadata.properties().get(TableProperties.DEFAULT_NAME_MAPPING))
            .map(NameMappingParser::fromJson);
    if (mapping.isEmpty()) {
      throw new Unsupported(
          "its file `"
              + file
              + "` has no field ids, and the table does not say which its names stand for",
          "set the table's property `" + TableProperties.DEFAULT_NAME_MAPPING + "`");
    }
  }

  private Optional<MappedFields> top() {
    return mapping.map(NameMapping::asMappedFields);
  }

  private Optional<MappedFields> below(int id) {
    return mapping.map(names -> names.find(id)).map(MappedField::nestedMapping);
  }

  private Optional<Integer> id(FileFooter.Node node, Optional<MappedFields> names) {
    return mapping.isPresent()
        ? names.map(fields -> fields.id(node.name()))
        : Optional.of(node.element().getField_id())
            .filter(unused -> node.element().isSetField_id());
  }

  /** The top-level column with an id. */
  public Optional<FileFooter.Node> column(int id) {
    return footer.root().children().stream()
        .filter(node -> id(node, top()).equals(Optional.of(id)))
        .findFirst();
  }

  /** The position of the leaf with an id, at any depth of structs. */
  public Optional<Integer> leaf(int id) {
    return leaf(footer.root(), top(), id);
  }

  private Optional<Integer> leaf(FileFooter.Node group, Optional<MappedFields> names, int id) {
    return group.children().stream()
        .flatMap(
            node ->
                (node.children().isEmpty()
                        ? id(node, names).filter(own -> own == id).map(unused -> node.leaf())
                        : leaf(node, id(node, names).flatMap(this::below), id))
                    .stream())
        .findFirst();
  }

  /** Gives these columns their names, and no other one of those. */
  public void name(List<Types.NestedField> columns) {
    name(footer.root(), Types.StructType.of(columns), top());
  }

  private void name(FileFooter.Node group, Types.StructType struct, Optional<MappedFields> names) {
    Set<Types.NestedField> absent = new HashSet<>(struct.fields());
    for (FileFooter.Node node : group.children()) {
      id(node, names)
          .map(struct::field)
          .filter(absent::remove)
          .ifPresent(found -> nameParts(node, found));
    }
    group.name(
        node -> id(node, names).map(struct::field).map(Types.NestedField::name),
        struct.fields().stream().map(Types.NestedField::name).toList());
    for (Types.NestedField field : absent) {
      if (field.initialDefault() != null && !group.equals(footer.root())) {
        throw new Unsupported(
            "the nested field `" + field.name() + "` has a default for older rows",
            "leave its column out, by declaring the others in `schema`");
      }
    }
  }

  private void nameParts(FileFooter.Node node, Types.NestedField field) {
    Type type = field.type();
    if (type.isStructType()) {
      name(node, type.asStructType(), below(field.fieldId()));
    } else if (type.isNestedType()) {
      forEachPart(node, type, this::nameParts);
    } else if (type.typeId() == Type.TypeID.UUID && !node.element().isSetLogicalType()) {
      // Some writers store it as mere bytes.
      node.element().setLogicalType(LogicalType.UUID(new UUIDType()));
    }
  }

  private static void forEachPart(
      FileFooter.Node node, Type type, BiConsumer<FileFooter.Node, Types.NestedField> action) {
    List<FileFooter.Node> parts = node.parts(type.isMapType());
    for (int i = 0; i < parts.size(); i++) {
      action.accept(parts.get(i), type.asNestedType().fields().get(i));
    }
  }

  /** Whether an engine has written the ids of all columns itself. */
  public static boolean areNumbered(FileFooter.Node root, Types.StructType struct) {
    return root.children().stream()
        .allMatch(
            node ->
                node.children().isEmpty()
                    && node.element().isSetField_id()
                    && node.element().getField_id() == struct.field(node.name()).fieldId());
  }

  /** Gives the columns that an engine wrote the ids of their names. */
  public static void number(FileFooter.Node group, Types.StructType struct) {
    group.children().forEach(node -> number(node, struct.field(node.name())));
  }

  private static void number(FileFooter.Node node, Types.NestedField field) {
    node.element().setField_id(field.fieldId());
    if (field.type().isStructType()) {
      number(node, field.type().asStructType());
    } else if (field.type().isNestedType()) {
      forEachPart(node, field.type(), FieldIds::number);
    }
  }
}
