package dev.teckel.internal.spark.write;

import static dev.teckel.internal.spark.sql.SparkSpelling.fill;
import static dev.teckel.internal.spark.sql.SparkSpelling.identifier;
import static dev.teckel.internal.spark.sql.SparkSpelling.literal;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.TIME;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;
import static dev.teckel.model.type.SimpleType.VARIANT;
import static org.apache.spark.sql.functions.col;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.files.path.PercentEncoding;
import dev.teckel.internal.files.write.OutputFormat;
import dev.teckel.internal.files.write.OutputProblems;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.spark.session.RunSession;
import dev.teckel.internal.spark.sql.ValueText;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;

/**
 * Makes a folder that Spark commits hold the values that any backend would write, or stops the run.
 * The rows have the columns {@code c0}, {@code c1} and so on.
 */
final class FolderRules {
  private static final Pattern ESCAPED_BY_SPARK =
      Pattern.compile("[\\x01-\\x1F\\x7F\"#%'*/:=?\\\\{\\[\\]^]");

  private final OutputSource output;
  private final RunSession session;
  private final StructType schema;
  private final List<Integer> keys;
  private final WriteOptions own;

  FolderRules(OutputSource output, RunSession session, StructType schema) {
    this.output = output;
    this.session = session;
    this.schema = schema;
    own = WriteOptions.of(output);
    keys = own.partitionColumns(schema, output.origin());
  }

  SinkFormat sink() {
    for (StructType.Field column : own.fileSchema(schema, output.origin()).fields()) {
      if (TypeTrees.holds(new StructType(List.of(column)), this::isUnwritten)) {
        throw refusal(
            "has the column `"
                + column.name()
                + "` of the type "
                + column.type()
                + ", which this Spark cannot write to "
                + own.format()
                + " so that others read it",
            "cast it to `string` first, under a plain name");
      }
    }
    return SinkFormat.ofFolder(
        own,
        schema,
        output.origin(),
        i -> text(ValueText.plain(false), i) + " AS " + identifier(schema.names().get(i)));
  }

  /** Where Spark refuses a type itself, an overwrite may have deleted the folder by then. */
  private boolean isUnwritten(DataType type) {
    return switch (own.format()) {
      case PARQUET -> type == VARIANT && !session.serverRelease().hasParquetMarks();
      case ORC -> type == VARIANT || type == TIME;
      case AVRO ->
          type == VARIANT
              || (type instanceof MapType map && map.key() != STRING)
              || (type instanceof StructType struct
                  && !struct.names().stream().allMatch(name -> name.matches("[A-Za-z_]\\w*")));
      default -> false;
    };
  }

  private String text(ValueText values, int column) {
    return values.text("c" + column, schema.fields().get(column).type());
  }

  /**
   * Spark neither quotes nor escapes a text that is spelled as its NULL is, and moves some times.
   */
  void requireNoLoss(String table) {
    List<String> losses = new ArrayList<>();
    for (int key : keys) {
      losses.add(loss(ValueText.plain(false), key, ""));
      losses.add(loss(ValueText.plain(false), key, PercentEncoding.NULL_PARTITION));
    }
    if (own.format() == OutputFormat.CSV && !own.csv().nullValue().isEmpty()) {
      for (int column : own.fileColumns(schema, output.origin())) {
        losses.add(loss(ValueText.of(own), column, own.csv().nullValue()));
      }
    }
    if (own.format() == OutputFormat.ORC) {
      for (int column : own.fileColumns(schema, output.origin())) {
        StructType.Field field = schema.fields().get(column);
        String what =
            "a time in its column `" + field.name() + "`, which Spark's writer of ORC would move";
        movedInOrc("c" + column, field.type())
            .forEach(test -> losses.add("IF(" + test + ", " + literal(what) + ", NULL)"));
      }
    }
    if (losses.isEmpty()) {
      return;
    }
    String first = "coalesce(" + String.join(", ", losses) + ") AS loss";
    for (Row found :
        session.call(
            spark ->
                spark.table(table).selectExpr(first).where("loss IS NOT NULL").takeAsList(1))) {
      throw refusal("has " + found.getString(0), "replace such values first");
    }
  }

  /**
   * A dynamic overwrite removes only the folders that have the names of those that Spark writes.
   *
   * @param folders the {@code key=value} names of the older partitions
   */
  void requireReplaceable(String table, Set<String> folders) {
    for (int key : keys) {
      Map<String, String> byValue = new TreeMap<>();
      for (String folder : folders) {
        String[] halves = folder.split("=", 2);
        String name = PercentEncoding.decode(halves[0]);
        String value = PercentEncoding.decode(halves[1]);
        if (name.equals(schema.names().get(key))
            && !folder.equals(escaped(name) + "=" + escaped(value))) {
          byValue.put(value, folder);
        }
      }
      if (byValue.isEmpty()) {
        continue;
      }
      String value =
          fill(
              "coalesce({0}, {1}) AS value",
              text(ValueText.plain(false), key), literal(PercentEncoding.NULL_PARTITION));
      for (Row found :
          session.call(
              spark ->
                  spark
                      .table(table)
                      .selectExpr(value)
                      .where(col("value").isInCollection(byValue.keySet()))
                      .takeAsList(1))) {
        throw OutputProblems.failed(
            output.origin(),
            ErrorCode.UNSUPPORTED,
            "would leave the older rows in `"
                + byValue.get(found.getString(0))
                + "`, since Spark gives that partition's folder another name",
            "remove that folder first, or overwrite all partitions");
      }
    }
  }

  private static String escaped(String text) {
    return ESCAPED_BY_SPARK
        .matcher(text)
        .replaceAll(
            found ->
                "%" + HexFormat.of().withUpperCase().toHexDigits((byte) found.group().charAt(0)));
  }

  private String loss(ValueText values, int column, String value) {
    return fill(
        "IF({0} = {1}, {2}, NULL)",
        text(values, column),
        literal(value),
        literal(
            "the text \""
                + value
                + "\" in its column `"
                + schema.names().get(column)
                + "`, which Spark's writer would make NULL"));
  }

  /**
   * The days that the Julian calendar skips, the times that the old offsets of an executor's zone
   * shift, and the last second before 1970.
   */
  private static Stream<String> movedInOrc(String value, DataType type) {
    String item = "item" + value.length();
    if (type instanceof MapType map) {
      return movedInOrc(
          value, new ArrayType(TypeTrees.structOf(Map.of("key", map.key(), "value", map.value()))));
    }
    if (type instanceof ArrayType array) {
      return movedInOrc(item, array.element())
          .map(test -> "exists(" + value + ", " + item + " -> " + test + ")");
    }
    if (type instanceof StructType struct) {
      return struct.fields().stream()
          .flatMap(field -> movedInOrc(value + "." + identifier(field.name()), field.type()));
    }
    return type == TIMESTAMP
        ? Stream.of(
            value + " < TIMESTAMP '1900-01-01 00:00:00'",
            "unix_micros(" + value + ") BETWEEN -999000 AND -1")
        : Stream.of(value + " BETWEEN DATE '1582-10-05' AND DATE '1582-10-14'")
            .filter(test -> type == DATE);
  }

  private TeckelException refusal(String predicate, String help) {
    return OutputProblems.failed(
        output.origin(), ErrorCode.UNSUPPORTED, predicate, help + ", or set `bySpark: true`");
  }
}
