package dev.teckel.internal.spark.read;

import static dev.teckel.internal.spark.sql.SparkSpelling.cast;
import static dev.teckel.internal.spark.sql.SparkSpelling.identifier;
import static dev.teckel.internal.spark.sql.SparkSpelling.literal;

import dev.teckel.internal.files.read.Compression;
import dev.teckel.internal.files.read.FileGroup;
import dev.teckel.internal.files.read.Storage;
import dev.teckel.internal.files.read.StoredColumn;
import dev.teckel.internal.files.read.text.JsonLines;
import dev.teckel.internal.spark.session.RunSession;
import dev.teckel.internal.spark.session.ServerFiles;
import dev.teckel.internal.spark.sql.OwnTypes;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.StructType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.DataFrameReader;
import org.jspecify.annotations.Nullable;

/**
 * A view of one group of files. Its columns are {@code f0}, {@code f1} and so on, and for files
 * that Teckel has checked, the position of the {@code file} and a {@code place} within it.
 */
record GroupView(FileGroup group, String name) {
  /** An ordinal holds a file's number above this many bits, and a row's place below. */
  private static final int ROW_BITS = 40;

  /**
   * Spark reads {@code ""} as NULL unless NULL has another spelling, which it then gives to empty
   * fields.
   */
  private static final String NO_VALUE = "\uFDD0null\uFDD0";

  static GroupView of(
      FileGroup group, Origin origin, RunSession session, ServerFiles files, ParquetFooters footers)
      throws IOException {
    Storage storage = group.storage();
    TextScan scan = TextScan.of(group);
    boolean rewritten = scan == TextScan.COPIED;
    boolean parquet = storage instanceof Storage.Parquet;
    Path folder = files.newFolder();
    for (int i = 0; i < group.files().size(); i++) {
      Path file = group.files().get(i).path();
      if (rewritten) {
        JsonLines.write(file, storage, folder.resolve(ServerFiles.name(i, "")));
      } else {
        Files.createSymbolicLink(folder.resolve(ServerFiles.name(i, extension(storage))), file);
      }
    }
    List<String> stored =
        IntStream.range(0, group.columns().size())
            .mapToObj(
                i ->
                    storage instanceof Storage.Csv
                        ? "f" + i
                        : identifier(group.columns().get(i).name()))
            .toList();
    String schema =
        IntStream.range(0, stored.size())
            .mapToObj(i -> stored.get(i) + " " + OwnTypes.asText(group.columns().get(i).type()))
            .collect(Collectors.joining(", "));
    List<String> items =
        new ArrayList<>(
            IntStream.range(0, stored.size())
                .mapToObj(
                    i ->
                        (!rewritten
                                    && storage instanceof Storage.Csv csv
                                    && !csv.nullValue().isEmpty()
                                ? "nullif(" + stored.get(i) + ", " + literal(csv.nullValue()) + ")"
                                : stored.get(i))
                            + " AS f"
                            + i)
                .toList());
    String metadata = metadataColumn(stored);
    items.add("int(left(" + metadata + ".file_name, 8)) AS file");
    items.add(metadata + (parquet ? ".row_index" : ".file_block_start") + " AS place");
    String name = session.newName("input");
    return session.call(
        Optional.of(origin),
        spark -> {
          DataFrameReader reader =
              spark
                  .read()
                  .format(parquet ? "parquet" : "json")
                  .option("mode", "FAILFAST")
                  .option("multiLine", scan == TextScan.WHOLE)
                  .option("columnNameOfCorruptRecord", NO_VALUE);
          if (parquet && !stored.isEmpty()) {
            reader.schema(footers.schema(group.columns()));
          } else {
            reader.schema(schema.isEmpty() ? "absent STRING" : schema);
          }
          if (!rewritten && storage instanceof Storage.Csv csv) {
            String quote = String.valueOf(csv.quote());
            reader
                .format("csv")
                .options(
                    Map.of(
                        "sep",
                        String.valueOf(csv.separator()).replace("\\", "\\\\"),
                        "quote",
                        quote,
                        "escape",
                        quote,
                        "header",
                        Boolean.toString(csv.header()),
                        "nullValue",
                        NO_VALUE));
            if (scan == TextScan.WHOLE) {
              reader.option("lineSep", csv.lineEnd());
            }
          }
          reader
              .load(ServerFiles.uri(folder))
              .selectExpr(items.toArray(String[]::new))
              .createOrReplaceTempView(name);
          return new GroupView(group, name);
        });
  }

  /** Spark puts underscores before the name of its column until no stored column has it. */
  private static String metadataColumn(List<String> stored) {
    String name = "_metadata";
    while (stored.stream().anyMatch(identifier(name)::equalsIgnoreCase)) {
      name = "_" + name;
    }
    return name;
  }

  private static String extension(Storage storage) {
    Compression compression =
        storage instanceof Storage.Csv csv
            ? csv.compression()
            : storage instanceof Storage.Json json ? json.compression() : Compression.NONE;
    return compression == Compression.GZIP ? ".gz" : compression == Compression.ZSTD ? ".zst" : "";
  }

  /**
   * A row's place in the input. For text it is the offset of the row's piece of the file, plus its
   * number in the task: a piece has fewer rows than bytes, and only a file's last piece shares a
   * task.
   */
  String ordinal(long filesBefore) {
    if (group.storage() instanceof Storage.External) {
      return "monotonically_increasing_id()";
    }
    return "shiftleft(file + "
        + filesBefore
        + "L, "
        + ROW_BITS
        + ") + place"
        + (group.storage() instanceof Storage.Parquet
            ? ""
            : " + (monotonically_increasing_id() & 8589934591)");
  }

  /** A column of the dataset. */
  String value(StructType.Field field) {
    boolean text =
        group.storage() instanceof Storage.Csv || group.storage() instanceof Storage.Json;
    for (int i = 0; i < group.columns().size(); i++) {
      StoredColumn stored = group.columns().get(i);
      if (stored.target().equals(Optional.of(field.name()))) {
        return text
            ? OwnTypes.parsed("f" + i, stored.type(), field.type())
            : OwnTypes.widened("f" + i, stored.type(), field.type());
      }
    }
    List<@Nullable String> constants = new ArrayList<>();
    group.files().forEach(file -> constants.add(file.constants().get(field.name())));
    return constants.stream().allMatch(Objects::isNull)
        ? cast("NULL", field.type())
        : OwnTypes.parsed(
            constants.stream()
                .map(value -> value == null ? "NULL" : literal(value))
                .collect(Collectors.joining(", ", "array(", ")[file]")),
            field.type(),
            field.type());
  }
}
