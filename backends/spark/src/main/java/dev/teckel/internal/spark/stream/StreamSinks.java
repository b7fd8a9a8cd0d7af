package dev.teckel.internal.spark.stream;

import static dev.teckel.internal.spark.sql.SparkSpelling.cast;
import static dev.teckel.internal.spark.sql.SparkSpelling.identifier;

import dev.teckel.internal.files.write.OutputProblems;
import dev.teckel.internal.files.write.SpreadsheetOptions;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.spark.write.FileContent;
import dev.teckel.internal.spark.write.SinkFormat;
import dev.teckel.model.OutputSource;
import dev.teckel.model.StreamingOutput;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.metadata.AssetMetadata;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Finds how a streaming output is written. */
final class StreamSinks {
  private static final List<String> KAFKA_COLUMNS =
      List.of("key", "value", "topic", "partition", "headers");

  private StreamSinks() {}

  static SinkFormat of(StreamingOutput output, StructType schema) {
    StreamEndpoint sink = new StreamEndpoint(output.origin(), output.format(), output.options());
    if (sink.isKafka()) {
      return kafka(sink, schema);
    }
    if (sink.isOwnFormat()) {
      OutputSource asBatch =
          new OutputSource(
              output.origin(),
              sink.format(),
              output.path().orElseThrow(),
              WriteMode.APPEND,
              output.options(),
              AssetMetadata.NONE);
      return files(WriteOptions.of(asBatch), schema, output.origin());
    }
    Map<String, String> options = sink.editableOptions();
    List<String> keys =
        Stream.ofNullable(options.remove("partitionBy"))
            .flatMap(names -> Stream.of(names.split(",", -1)))
            .map(String::strip)
            .toList();
    return new SinkFormat(
        sink.format(), options, FileContent.typed(schema, i -> "c" + i, output.origin()), keys);
  }

  private static SinkFormat files(WriteOptions given, StructType schema, Origin at) {
    if (!given.isFolder()) {
      throw OutputProblems.failed(
          at,
          ErrorCode.PATH,
          "is a stream, which writes a folder, but its path names one file",
          "leave the extension off");
    }
    if (!given.spreadsheet().equals(SpreadsheetOptions.NONE)) {
      throw OutputProblems.failed(
          at,
          ErrorCode.UNSUPPORTED,
          "is a stream, which has neither `bom` nor `escapeFormulas`",
          "remove the option");
    }
    List<String> typed = FileContent.typed(schema, i -> "c" + i, at);
    return SinkFormat.ofFolder(given, schema, at, typed::get);
  }

  private static SinkFormat kafka(StreamEndpoint sink, StructType schema) {
    Origin at = sink.origin();
    sink.requireBrokers();
    Map<String, String> items = new LinkedHashMap<>();
    List<String> others = new ArrayList<>();
    for (int i = 0; i < schema.fields().size(); i++) {
      StructType.Field field = schema.fields().get(i);
      String name = field.name().toLowerCase(Locale.ROOT);
      if (KAFKA_COLUMNS.contains(name) && !items.containsKey(name)) {
        items.put(name, recordPart(name, "c" + i, field.type(), at) + " AS " + identifier(name));
      } else {
        others.add("`" + field.name() + "`");
      }
    }
    if (!items.containsKey("value")) {
      throw OutputProblems.invalid(
          at,
          ErrorCode.UNKNOWN_COLUMN,
          "has no column `value` for its Kafka records",
          "select one, such as `to_json(struct(id, name)) as value`");
    }
    if (!items.containsKey("topic")) {
      sink.require("orders", "topic");
    }
    if (!others.isEmpty()) {
      throw OutputProblems.invalid(
          at,
          ErrorCode.UNSUPPORTED,
          "would lose " + String.join(", ", others) + ", for which a Kafka record has no place",
          "put each into the value, as with `to_json(struct(id, name)) as value`, or remove it with `dropColumns`");
    }
    return new SinkFormat("kafka", sink.options(), List.copyOf(items.values()), List.of());
  }

  private static String recordPart(String name, String column, DataType type, Origin at) {
    boolean isText =
        type == SimpleType.STRING || type == SimpleType.VARIANT || type == SimpleType.NULL;
    boolean fits =
        switch (name) {
          case "partition" -> type.isWhole();
          case "topic" -> isText;
          case "headers" -> type instanceof ArrayType;
          default -> isText || type == SimpleType.BINARY;
        };
    if (!fits) {
      throw OutputProblems.invalid(
          at,
          ErrorCode.TYPE,
          "cannot use a column of type " + type + " as the `" + name + "` of a Kafka record",
          "convert it with `cast` or `to_json`");
    }
    return name.equals("partition") ? cast(column, SimpleType.INTEGER) : column;
  }
}
