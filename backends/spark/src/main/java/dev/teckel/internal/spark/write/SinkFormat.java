package dev.teckel.internal.spark.write;

import static dev.teckel.internal.spark.sql.SparkSpelling.identifier;

import dev.teckel.internal.files.write.Codec;
import dev.teckel.internal.files.write.CsvWriteOptions;
import dev.teckel.internal.files.write.OutputFormat;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.spark.sql.ValueText;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * How one of Spark's writers is made to write an output.
 *
 * @param items the select items that it gets, from columns named {@code c0}, {@code c1} and so on
 */
public record SinkFormat(
    String format, Map<String, String> options, List<String> items, List<String> partitionBy) {

  /**
   * A folder of one of the formats that Teckel writes.
   *
   * @param key gives the select item of a partition's column, by its position
   */
  public static SinkFormat ofFolder(
      WriteOptions given, StructType schema, Origin at, IntFunction<String> key) {
    List<Integer> keys = given.partitionColumns(schema, at);
    Map<String, String> options = new HashMap<>();
    options.put("compression", codec(given));
    List<String> items =
        new ArrayList<>(
            given.format() == OutputFormat.CSV
                ? csvFields(given, schema, at)
                : new FileContent(schema, given, at).items());
    keys.forEach(position -> items.add(key.apply(position)));
    if (given.format().isText()) {
      options.putAll(textOptions(given));
    }
    return new SinkFormat(
        given.format().isText() ? "csv" : given.format().toString(),
        options,
        items,
        keys.stream().map(schema.names()::get).toList());
  }

  private static String codec(WriteOptions given) {
    if (given.format() == OutputFormat.AVRO) {
      return given.codec() == Codec.NONE
          ? "uncompressed"
          : given.codec() == Codec.ZSTD ? "zstandard" : given.codec().toString();
    }
    return given.format() == OutputFormat.PARQUET && given.codec() == Codec.LZ4
        ? "lz4_raw"
        : given.codec().toString();
  }

  /**
   * Values are spelled as on any backend. Spark's writer joins them, since only it can start a file
   * with a header.
   */
  private static List<String> csvFields(WriteOptions given, StructType schema, Origin at) {
    ValueText values = ValueText.of(given);
    List<Integer> held = given.fileColumns(schema, at);
    // The empty string is quoted, and a lone NULL would be a blank line.
    boolean lone = held.size() == 1 && given.csv().nullValue().isEmpty();
    return held.stream()
        .map(
            i -> {
              String text = values.text("c" + i, schema.fields().get(i).type());
              return (lone ? "coalesce(" + text + ", '')" : text)
                  + " AS "
                  + identifier(schema.names().get(i));
            })
        .toList();
  }

  /**
   * Spark's JSON writer spells values in other ways, and its text writer names every file {@code
   * .txt}. So a line of JSON is one CSV field, with control characters, which it never holds, to
   * separate and quote.
   */
  private static Map<String, String> textOptions(WriteOptions given) {
    CsvWriteOptions csv =
        given.format() == OutputFormat.CSV
            ? given.csv()
            : new CsvWriteOptions(false, "\u0001", '\u0002', '\u0002', "", false);
    String quote = String.valueOf(csv.quote());
    return Map.ofEntries(
        Map.entry("extension", given.format().toString()),
        Map.entry("encoding", given.text().encoding().name()),
        Map.entry("lineSep", given.text().lineEnd()),
        Map.entry("header", Boolean.toString(csv.header())),
        Map.entry("sep", csv.separator()),
        Map.entry("quote", quote),
        Map.entry("escape", String.valueOf(csv.escape())),
        Map.entry("quoteAll", Boolean.toString(csv.quoteAll())),
        Map.entry("nullValue", csv.nullValue()),
        Map.entry("emptyValue", quote + quote),
        Map.entry("ignoreLeadingWhiteSpace", "false"),
        Map.entry("ignoreTrailingWhiteSpace", "false"));
  }
}
