package dev.teckel.internal.spark.parquet;

import dev.teckel.internal.files.read.parquet.StoredTimes;
import dev.teckel.model.type.SimpleType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;

/** Finds the columns of a Parquet file in its footer, so that no release's own inference counts. */
public final class ColumnReadings {
  /** Two columns, or two fields of a struct, have one name as Spark sees it. */
  public static final class Twins extends IOException {
    private static final long serialVersionUID = 1L;

    Twins() {
      super("it has names that differ only in case");
    }
  }

  private final Function<SchemaElement, ColumnReading> leaves;

  private ColumnReadings(Function<SchemaElement, ColumnReading> leaves) {
    this.leaves = leaves;
  }

  /** The columns by name, in their order. */
  public static Map<String, ColumnReading> of(Path file) throws IOException {
    return new ColumnReadings(LeafReadings::of).fields(Footer.of(file).root());
  }

  /** The same, as Spark is asked for them. */
  public static List<StructField> asStored(Path file) throws IOException {
    return of(file).entrySet().stream()
        .map(column -> column.getValue().field(column.getKey()))
        .toList();
  }

  /**
   * The column of a leaf, whose search is of that leaf as it is stored. It gives the two arguments
   * of {@link StoredTimes#found}, and works only where Spark reads row by row.
   */
  public static ColumnReading searching(Path file, int leaf, StoredTimes times) throws IOException {
    Footer footer = Footer.of(file);
    SchemaElement searched =
        footer.metadata().getSchema().stream()
            .filter(element -> element.getNum_children() == 0 && element.isSetType())
            .toList()
            .get(leaf);
    return Objects.requireNonNull(
        new ColumnReadings(
                element ->
                    element.equals(searched)
                        ? LeafReadings.searching(element, times)
                        : ColumnReading.of(SimpleType.NULL, LeafReadings.of(element).raw(), "{0}"))
            .fields(footer.root())
            .get(times.leaf().column()));
  }

  /** Whether any page has the encoding {@code BYTE_STREAM_SPLIT}. */
  public static boolean splitsBytes(Path file) throws IOException {
    return Footer.of(file).metadata().getRow_groups().stream()
        .flatMap(group -> group.getColumns().stream())
        .anyMatch(
            chunk -> chunk.getMeta_data().getEncodings().contains(Encoding.BYTE_STREAM_SPLIT));
  }

  private Map<String, ColumnReading> fields(Footer.Part group) throws Twins {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Map<String, ColumnReading> fields = new LinkedHashMap<>();
    for (Footer.Part child : group.children()) {
      if (!names.add(child.element().getName())) {
        throw new Twins();
      }
      fields.put(child.element().getName(), field(child));
    }
    return fields;
  }

  private ColumnReading field(Footer.Part part) throws Twins {
    return part.element().getRepetition_type() == FieldRepetitionType.REPEATED
        ? ColumnReading.array(value(part))
        : value(part);
  }

  private ColumnReading value(Footer.Part part) throws Twins {
    SchemaElement element = part.element();
    if (part.children().isEmpty() && element.isSetType()) {
      return leaves.apply(element);
    }
    LogicalType logical = element.isSetLogicalType() ? element.getLogicalType() : new LogicalType();
    ConvertedType converted = element.getConverted_type();
    if (logical.isSetVARIANT()) {
      return ColumnReading.of(SimpleType.VARIANT, DataTypes.VariantType, "to_json({0})");
    }
    if (logical.isSetLIST() || converted == ConvertedType.LIST) {
      return ColumnReading.array(item(part));
    }
    if (logical.isSetMAP()
        || converted == ConvertedType.MAP
        || converted == ConvertedType.MAP_KEY_VALUE) {
      return ColumnReading.map(field(part.child(0).child(0)), field(part.child(0).child(1)));
    }
    return ColumnReading.struct(fields(part));
  }

  /** In older layouts, the repeated part of a list is the item itself. */
  private ColumnReading item(Footer.Part list) throws Twins {
    Footer.Part repeated = list.child(0);
    String name = repeated.element().getName();
    return repeated.children().size() != 1
            || name.equals("array")
            || name.equals(list.element().getName() + "_tuple")
        ? value(repeated)
        : field(repeated.child(0));
  }
}
