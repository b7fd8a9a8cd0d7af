package dev.teckel.internal.spark.read;

import static dev.teckel.internal.spark.sql.SparkSpelling.cast;
import static dev.teckel.internal.spark.sql.SparkSpelling.fill;
import static dev.teckel.internal.spark.sql.SparkSpelling.literal;

import dev.teckel.internal.files.read.Compression;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.dataset.StoredColumn;
import dev.teckel.internal.files.read.text.JsonLines;
import dev.teckel.internal.spark.session.RunSession;
import dev.teckel.internal.spark.session.ServerFiles;
import dev.teckel.internal.spark.sql.OwnTypes;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.StructType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/**
 * A view of one group of files. Its columns are {@code f0}, {@code f1} and so on, and for files
 * that Teckel has checked, the position of the {@code file} and a {@code place} within it.
 *
 * @param count how many files there are. If Spark has listed several, it too gives the {@code
 *     file}.
 * @param hasGaps whether some rows of the files are deleted
 */
record GroupView(FileGroup group, String name, int count, boolean hasGaps) {
  private static final String LINE_IN_TASK = "(monotonically_increasing_id() & 8589934591)";

  /**
   * Spark reads {@code ""} as NULL unless NULL has another spelling, which it then gives to empty
   * fields.
   */
  private static final String NO_VALUE = "\uFDD0null\uFDD0";

  static GroupView of(
      FileGroup group,
      Origin origin,
      RunSession session,
      Handovers handovers,
      ParquetFooters footers)
      throws IOException {
    Storage storage = group.storage();
    TextScan scan =
        extension(storage).equals(".zst") && !session.serverRelease().readsZstdText()
            ? TextScan.COPIED
            : TextScan.of(group);
    boolean rewritten = scan == TextScan.COPIED;
    boolean parquet = storage instanceof Storage.Parquet;
    List<Path> paths = group.files().stream().map(DataFile::path).toList();
    Handover given =
        parquet
            ? footers.handOver(origin, paths)
            : rewritten
                ? handovers.of(origin, copies(group, handovers.newFolder()), Optional.of(""))
                : handovers.of(origin, paths, Optional.of(extension(storage)));
    List<StoredColumn> columns = group.columns();
    Handover files = new KeyedDeletes(origin, session, footers).apply(given);
    String nullValue = !rewritten && storage instanceof Storage.Csv csv ? csv.nullValue() : "";
    Set<String> misleading =
        storage instanceof Storage.Parquet stored
            ? stored
                .statistics()
                .misleading(columns.stream().map(StoredColumn::name).toList(), group.paths(), false)
            : Set.of();
    // Only a filter on a bare column reaches the statistics.
    IntFunction<String> held =
        i ->
            misleading.contains(columns.get(i).name())
                ? "coalesce(f" + i + ", f" + i + ")"
                : "f" + i;
    IntFunction<String> value =
        i ->
            parquet
                ? footers.value(columns.get(i), held.apply(i))
                : nullValue.isEmpty() ? "f" + i : "nullif(f" + i + ", " + literal(nullValue) + ")";
    String name = session.newName("input");
    return session.call(
        Optional.of(origin),
        spark -> {
          Dataset<Row> rows =
              parquet
                  ? files.parquet(spark, columns.stream().map(footers::field).toList())
                  : files.rows(
                      spark,
                      reader -> format(reader, storage, scan),
                      textColumns(group),
                      "file_block_start");
          withValues(rows, columns.size(), value).createOrReplaceTempView(name);
          return new GroupView(group, name, group.files().size(), !files.deleted().isEmpty());
        });
  }

  private static List<Path> copies(FileGroup group, Path folder) throws IOException {
    List<Path> copies = new ArrayList<>();
    for (DataFile file : group.files()) {
      Path copy = folder.resolve(ServerFiles.name(copies.size(), ""));
      JsonLines.write(file.path(), group.storage(), copy);
      copies.add(copy);
    }
    return copies;
  }

  private static List<StructField> textColumns(FileGroup group) {
    List<StructField> fields = new ArrayList<>();
    for (StoredColumn column : group.columns()) {
      fields.add(
          DataTypes.createStructField(
              group.storage() instanceof Storage.Csv ? "f" + fields.size() : column.name(),
              DataType.fromDDL(OwnTypes.asText(column.type())),
              true));
    }
    return fields;
  }

  private static DataFrameReader format(DataFrameReader reader, Storage storage, TextScan scan) {
    reader
        .format("json")
        .option("mode", "FAILFAST")
        .option("multiLine", scan == TextScan.WHOLE)
        .option("columnNameOfCorruptRecord", NO_VALUE);
    if (scan != TextScan.COPIED && storage instanceof Storage.Csv csv) {
      String quote = String.valueOf(csv.quote());
      reader
          .format("csv")
          .option("sep", String.valueOf(csv.separator()).replace("\\", "\\\\"))
          .option("quote", quote)
          .option("escape", quote)
          .option("header", csv.header())
          .option("nullValue", NO_VALUE);
      if (scan == TextScan.WHOLE) {
        reader.option("lineSep", csv.lineEnd());
      }
    }
    return reader;
  }

  private static Dataset<Row> withValues(Dataset<Row> rows, int width, IntFunction<String> value) {
    return IntStream.range(0, width).allMatch(i -> value.apply(i).equals("f" + i))
        ? rows
        : rows.selectExpr(
            Stream.concat(
                    IntStream.range(0, width).mapToObj(i -> value.apply(i) + " AS f" + i),
                    Stream.of("file", "place"))
                .toArray(String[]::new));
  }

  private static String extension(Storage storage) {
    Compression compression =
        storage instanceof Storage.Csv csv
            ? csv.compression()
            : storage instanceof Storage.Json json ? json.compression() : Compression.NONE;
    return compression == Compression.GZIP ? ".gz" : compression == Compression.ZSTD ? ".zst" : "";
  }

  /**
   * The select item {@code ord}, and the clause that it is selected from.
   *
   * @param before the {@link FileGroup#ordinals} of the earlier groups
   * @param counted whether it must leave no gaps, as on other engines. For text that takes a pass
   *     to count the rows of each piece.
   */
  String numbered(long filesBefore, long before, boolean counted) {
    if (counted && hasGaps) {
      return fill(
          "shiftleft(file + {0}L, {1}) + row_number() OVER (PARTITION BY file ORDER BY place) - 1 AS ord FROM {2}",
          Long.toString(filesBefore), Integer.toString(FileGroup.ROW_BITS), name);
    }
    if (!counted || !isText()) {
      return ordinal(filesBefore) + " AS ord FROM " + name;
    }
    return fill(
        """
        {0}L + shift + line AS ord FROM {1} JOIN (SELECT /*+ broadcast */ * FROM \
        (SELECT file, place, sum(count(1)) OVER (ORDER BY file, place) - max(line) AS shift \
        FROM {1} GROUP BY file, place)) USING (file, place)\
        """,
        Long.toString(before), "(SELECT *, " + LINE_IN_TASK + " AS line FROM " + name + ")");
  }

  private boolean isText() {
    return group.storage() instanceof Storage.Csv || group.storage() instanceof Storage.Json;
  }

  /**
   * A row's place in the input. For text it is the offset of the row's piece of the file, plus its
   * number in the task: a piece has fewer rows than bytes, and only a file's last piece shares a
   * task.
   */
  private String ordinal(long filesBefore) {
    if (group.storage() instanceof Storage.External) {
      return count > 1 ? ordinalOfListed() : "monotonically_increasing_id()";
    }
    return "shiftleft(file + "
        + filesBefore
        + "L, "
        + FileGroup.ROW_BITS
        + ") + place"
        + (group.storage() instanceof Storage.Parquet ? "" : " + " + LINE_IN_TASK);
  }

  /**
   * The file's number, the task's, and 31 bits for the row: a file's pieces go to tasks in order.
   */
  private String ordinalOfListed() {
    int taskBits = Integer.numberOfLeadingZeros(count - 1);
    return fill(
        "shiftleft(bigint(file), {0}) + (monotonically_increasing_id() & 2147483647)"
            + " + IF(spark_partition_id() < {1}, shiftleft(bigint(spark_partition_id()), 31), raise_error('too many files to keep in order'))",
        Integer.toString(31 + taskBits), (1L << taskBits) + "L");
  }

  /** A column of the dataset. */
  String value(StructType.Field field) {

    for (int i = 0; i < group.columns().size(); i++) {
      StoredColumn stored = group.columns().get(i);
      if (stored.target().equals(Optional.of(field.name()))) {
        return isText()
            ? OwnTypes.parsed("f" + i, stored.type(), field.type())
            : group.storage() instanceof Storage.Parquet
                ? OwnTypes.arranged("f" + i, stored.type(), field.type())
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
