package dev.teckel.internal.spark.write;

import static dev.teckel.internal.spark.sql.SparkSpelling.identifier;
import static dev.teckel.internal.spark.sql.SparkSpelling.literal;

import dev.teckel.internal.files.write.CsvWriteOptions;
import dev.teckel.internal.files.write.TypedNames;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.spark.sql.OwnTypes;
import dev.teckel.internal.spark.sql.ValueText;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The select items that make what an output's files hold, from columns named {@code c0}, {@code c1}
 * and so on. Lines of text are put together in SQL, since Spark's own writers quote and spell in
 * other ways.
 */
public final class FileContent {
  private final StructType fields;
  private final List<Integer> positions;
  private final WriteOptions options;
  private final ValueText values;
  private final Origin origin;

  public FileContent(StructType schema, WriteOptions options, Origin origin) {
    this.options = options;
    this.origin = origin;
    positions = options.fileColumns(schema, origin);
    fields = options.fileSchema(schema, origin);
    values = ValueText.of(options);
  }

  public List<String> items() {
    return items(type -> false);
  }

  /** The same, with the values of some types as they are held. */
  List<String> items(Predicate<DataType> kept) {
    return switch (options.format()) {
      case PARQUET, AVRO, ORC, EXCEL -> typed(fields, this::column, origin, kept);
      case JSON -> List.of(values.object(fields, this::column) + " AS line");
      case CSV ->
          List.of(
              IntStream.range(0, positions.size())
                  .mapToObj(this::field)
                  .collect(
                      Collectors.joining(
                          ", ",
                          "concat_ws(" + literal(options.csv().separator()) + ", ",
                          ") AS line")));
    };
  }

  /** Columns under their own names and in Spark's own types. */
  public static List<String> typed(StructType schema, IntFunction<String> column, Origin origin) {
    return typed(schema, column, origin, type -> false);
  }

  private static List<String> typed(
      StructType schema, IntFunction<String> column, Origin origin, Predicate<DataType> kept) {
    TypedNames.requireDistinct(schema, origin);
    return IntStream.range(0, schema.fields().size())
        .mapToObj(
            i ->
                OwnTypes.own(column.apply(i), schema.fields().get(i).type(), kept)
                    + " AS "
                    + identifier(schema.fields().get(i).name()))
        .toList();
  }

  /** What each file starts with. */
  String header() {
    return options.header(fields);
  }

  private String column(int field) {
    return "c" + positions.get(field);
  }

  private String field(int position) {
    CsvWriteOptions csv = options.csv();
    String field = values.csvField(csv, column(position), fields.fields().get(position).type());
    return "coalesce(" + field + ", " + literal(csv.nullField(positions.size())) + ")";
  }
}
