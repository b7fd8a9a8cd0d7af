package dev.teckel.internal.spark.parquet;

import static dev.teckel.internal.spark.sql.SparkSpelling.fill;
import static dev.teckel.internal.spark.sql.SparkSpelling.identifier;
import static dev.teckel.internal.spark.sql.SparkSpelling.literal;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;

/**
 * How a Parquet column, or a part of one, is read.
 *
 * @param raw the type that Spark is asked for
 * @param value from SQL of that type to the value as it is held, except that a map stays Spark's
 * @param search from the same to the text of a time that reading would change, or NULL; empty if
 *     none is looked for
 */
public record ColumnReading(
    DataType type,
    org.apache.spark.sql.types.DataType raw,
    UnaryOperator<String> value,
    Optional<UnaryOperator<String>> search) {

  /** What Spark is asked for, under a name. */
  public StructField field(String name) {
    return DataTypes.createStructField(name, raw, true);
  }

  /** A value that a pattern makes of {@code {0}}. */
  static ColumnReading of(DataType type, org.apache.spark.sql.types.DataType raw, String pattern) {
    return new ColumnReading(type, raw, sql -> fill(pattern, sql), Optional.empty());
  }

  static ColumnReading array(ColumnReading item) {
    return new ColumnReading(
        new ArrayType(item.type),
        DataTypes.createArrayType(item.raw),
        sql -> each("transform", sql, "%s", item.value),
        item.search.map(
            find -> sql -> "get(array_compact(" + each("transform", sql, "%s", find) + "), 0)"));
  }

  static ColumnReading map(ColumnReading key, ColumnReading value) {
    return new ColumnReading(
        new MapType(key.type, value.type),
        DataTypes.createMapType(key.raw, value.raw),
        sql ->
            each(
                "transform_values",
                each("transform_keys", sql, "(%s, other)", key.value),
                "(other, %s)",
                value.value),
        first(
            List.of(
                array(key).search.map(find -> sql -> find.apply("map_keys(" + sql + ")")),
                array(value).search.map(find -> sql -> find.apply("map_values(" + sql + ")")))));
  }

  static ColumnReading struct(Map<String, ColumnReading> fields) {
    List<Map.Entry<String, ColumnReading>> all = List.copyOf(fields.entrySet());
    boolean asItIs = fields.values().stream().allMatch(field -> field.value.apply("v").equals("v"));
    return new ColumnReading(
        TypeTrees.structOf(all, Map.Entry::getKey, field -> field.getValue().type),
        DataTypes.createStructType(
            all.stream().map(field -> field.getValue().field(field.getKey())).toList()),
        sql ->
            asItIs
                ? sql
                : all.stream()
                    .map(
                        field ->
                            literal(field.getKey())
                                + ", "
                                + within(field.getKey(), field.getValue().value).apply(sql))
                    .collect(
                        Collectors.joining(
                            ", ", "IF(" + sql + " IS NOT NULL, named_struct(", "), NULL)")),
        first(
            all.stream()
                .map(field -> field.getValue().search.map(find -> within(field.getKey(), find)))
                .toList()));
  }

  private static UnaryOperator<String> within(String field, UnaryOperator<String> operator) {
    return sql -> operator.apply("(" + sql + ")." + identifier(field));
  }

  private static Optional<UnaryOperator<String>> first(
      List<Optional<UnaryOperator<String>>> searches) {
    return searches.stream()
        .flatMap(Optional::stream)
        .reduce((a, b) -> sql -> fill("coalesce({0}, {1})", a.apply(sql), b.apply(sql)));
  }

  private static String each(
      String function, String sql, String parameters, UnaryOperator<String> operator) {
    // An inner lambda may hide an outer one's variable, since it names no other than its own.
    String body = operator.apply("part");
    return body.equals("part")
        ? sql
        : fill("{0}({1}, {2} -> {3})", function, sql, parameters.formatted("part"), body);
  }
}
