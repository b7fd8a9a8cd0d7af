package dev.teckel.internal.spark.write;

import static dev.teckel.internal.spark.sql.SparkSpelling.fill;
import static dev.teckel.internal.spark.sql.SparkSpelling.identifier;
import static dev.teckel.internal.spark.sql.SparkSpelling.literal;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.path.PercentEncoding;
import dev.teckel.internal.files.read.InputFormat;
import dev.teckel.internal.files.write.OutputFormat;
import dev.teckel.internal.files.write.OutputProblems;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.spark.session.RunSession;
import dev.teckel.internal.spark.session.ServerFiles;
import dev.teckel.internal.spark.session.SparkErrors;
import dev.teckel.internal.spark.sql.ValueText;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;

/**
 * Makes a folder that Spark commits hold the values that any backend would write, or stops the run.
 * The rows have the columns {@code c0}, {@code c1} and so on.
 */
final class FolderRules {
  private final OutputSource output;
  private final RunSession session;
  private final StructType schema;
  private final List<Integer> keys;

  /** Nothing for Avro and ORC, whose options are Spark's to judge. */
  private final Optional<WriteOptions> own;

  FolderRules(OutputSource output, RunSession session, StructType schema, List<String> keys) {
    this.output = output;
    this.session = session;
    this.schema = schema;
    this.keys = keys.stream().map(key -> Names.matches(key, schema.names()).get(0)).toList();
    own = InputFormat.of(output.format()).map(format -> WriteOptions.of(output));
  }

  SinkFormat sink() {
    IntFunction<String> key =
        i -> text(ValueText.plain(false), i) + " AS " + identifier(schema.names().get(i));
    if (own.isEmpty()) {
      List<String> items =
          new ArrayList<>(FileContent.typed(schema, i -> "c" + i, output.origin()));
      keys.forEach(i -> items.set(i, key.apply(i)));
      return new SinkFormat(
          output.format().toLowerCase(Locale.ROOT),
          Map.of(),
          items,
          keys.stream().map(schema.names()::get).toList());
    }
    if (!own.get().format().isText()
        && !session.serverRelease().hasParquetMarks()
        && TypeTrees.holds(schema, SimpleType.VARIANT::equals)) {
      throw refusal(
          ErrorCode.UNSUPPORTED,
          "has a `variant`, which Spark 4.0 writes so that others read a struct",
          "cast the column to `string` first, or set `bySpark: true`");
    }
    return SinkFormat.ofFolder(own.get(), schema, output.origin(), key);
  }

  private String text(ValueText values, int column) {
    return values.text("c" + column, schema.fields().get(column).type());
  }

  /** Spark neither quotes nor escapes a text that is spelled as its NULL is. */
  void requireNoLoss(String table) {
    List<String> losses = new ArrayList<>();
    for (int key : keys) {
      losses.add(loss(ValueText.plain(false), key, ""));
      losses.add(loss(ValueText.plain(false), key, PercentEncoding.NULL_PARTITION));
    }
    own.filter(csv -> csv.format() == OutputFormat.CSV && !csv.csv().nullValue().isEmpty())
        .ifPresent(
            csv ->
                csv.fileColumns(schema, output.origin())
                    .forEach(
                        column ->
                            losses.add(loss(ValueText.of(csv), column, csv.csv().nullValue()))));
    if (losses.isEmpty()) {
      return;
    }
    String first = "coalesce(" + String.join(", ", losses) + ") AS loss";
    for (Row found :
        session.call(
            spark ->
                spark.table(table).selectExpr(first).where("loss IS NOT NULL").takeAsList(1))) {
      throw refusal(
          ErrorCode.UNSUPPORTED,
          "has " + found.getString(0) + ", which Spark's writer would make NULL",
          "replace such values first, or set `bySpark: true`");
    }
  }

  private String loss(ValueText values, int column, String value) {
    return fill(
        "IF({0} = {1}, {2}, NULL)",
        text(values, column),
        literal(value),
        literal("the text \"" + value + "\" in its column `" + schema.names().get(column) + "`"));
  }

  /** Spark would add parts with any columns. Without a header, CSV tells only how many it has. */
  void requireSameColumns(String format, Map<String, String> options, String location) {
    if (format.equals("json") || new OptionValues(output).flag("mergeSchema").orElse(false)) {
      return;
    }
    List<String> held = columnsAt(format, options, location);
    List<String> names =
        Stream.concat(
                IntStream.range(0, schema.names().size()).boxed().filter(i -> !keys.contains(i)),
                keys.stream())
            .map(schema.names()::get)
            .toList();
    IntPredicate isHeld =
        format.equals("csv")
            ? i -> !own.orElseThrow().csv().header() || names.get(i).equalsIgnoreCase(held.get(i))
            : i -> !Names.matches(names.get(i), held).isEmpty();
    if (!held.isEmpty()
        && (held.size() != names.size() || !IntStream.range(0, names.size()).allMatch(isHeld))) {
      throw refusal(
          ErrorCode.INCOMPATIBLE_SCHEMAS,
          "would add the columns `"
              + String.join("`, `", names)
              + "` to a folder that has `"
              + String.join("`, `", held)
              + "`",
          "select the folder's columns");
    }
  }

  private List<String> columnsAt(String format, Map<String, String> options, String location) {
    Map<String, String> reading = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    reading.putAll(options);
    reading.remove("lineSep");
    reading.put("multiLine", "true");
    return session.call(
        spark -> {
          try {
            return List.of(
                spark
                    .read()
                    .format(format)
                    .options(reading)
                    .load(ServerFiles.literally(location))
                    .columns());
          } catch (Exception failure) {
            if (SparkErrors.has(failure, "UNABLE_TO_INFER_SCHEMA")) {
              return List.of();
            }
            throw failure;
          }
        });
  }

  private TeckelException refusal(ErrorCode code, String predicate, String help) {
    return OutputProblems.failed(output.origin(), code, predicate, help);
  }
}
