package dev.teckel.internal.spark.read;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import dev.teckel.internal.files.option.IncrementOptions;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.option.SparkOptions;
import dev.teckel.internal.files.path.Credentials;
import dev.teckel.internal.files.path.PercentEncoding;
import dev.teckel.internal.files.read.InputFormat;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.dataset.StoredColumn;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.spark.session.RunSession;
import dev.teckel.internal.spark.session.ServerFiles;
import dev.teckel.internal.spark.sql.OwnTypes;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Location;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Has Spark read inputs by its own rules, less those that would change rows without a word. */
final class PassedInputs {
  /** The options that Teckel's own reader has and Spark's would ignore. */
  private static final Set<String> OURS = Set.of("badrecordspath", "filecolumn", "foldercolumns");

  private static final Set<String> FILES = Set.of("csv", "json", "parquet", "orc", "avro", "text");

  private final RunSession session;
  private final ServerFiles files;

  PassedInputs(RunSession session, ServerFiles files) {
    this.session = session;
    this.files = files;
  }

  GroupView view(InputSource input, String location) {
    Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    options.putAll(SparkOptions.withFlagsAsWords(input.options()));
    options.remove(OptionValues.BY_SPARK);
    if (IncrementOptions.isIncremental(input) && IncrementOptions.cursor(input).isEmpty()) {
      throw Problems.failed(
          input.origin(),
          ErrorCode.UNSUPPORTED,
          "has `incremental: files`, and Spark's own reader tells of no files",
          "remove `bySpark`");
    }
    IncrementOptions.OF_INPUTS.forEach(options::remove);
    for (String option : options.keySet()) {
      if (OURS.contains(option.toLowerCase(Locale.ROOT))) {
        throw Problems.failed(
            input.origin(),
            ErrorCode.UNSUPPORTED,
            "has the option `" + option + "`, which Spark's own reader would pass over",
            "remove it or `bySpark`");
      }
    }
    String format =
        InputFormat.of(input.format())
            .map(known -> known.name().toLowerCase(Locale.ROOT))
            .orElse(input.format());
    boolean database = Location.isDatabase(format);
    if (database) {
      options.putIfAbsent("url", location);
    }
    SaferDefaults.add(format, options);
    Optional<String> schema = Optional.ofNullable(options.remove("schema"));
    boolean empty =
        "empty".equalsIgnoreCase(options.remove("ifMissing"))
            && schema.isPresent()
            && !database
            && !files.exists(location, options, Optional.of(input.origin()));
    return session.call(
        Optional.of(input.origin()),
        spark -> {
          DataFrameReader source = spark.read().format(format).options(options);
          schema.ifPresent(source::schema);
          Dataset<Row> rows = database || empty ? source.load() : source.load(location);
          List<String> listed = FILES.contains(format) && !empty ? names(rows) : List.of();
          if (!listed.isEmpty() && isStrictUtf8(format, options)) {
            requireUtf8(
                input.origin(), spark.read().options(ServerFiles.ofFileSystem(options)), listed);
          }
          return view(input.origin(), spark, rows, listed);
        });
  }

  /** As the column {@code _metadata.file_path} spells them, in the order in which we read files. */
  private static List<String> names(Dataset<Row> rows) {
    return Stream.of(rows.inputFiles())
        .map(uri -> uri.replaceFirst("^([^:/]+):///", "$1:/"))
        .sorted(
            Comparator.comparing(
                uri -> PercentEncoding.decode(uri).getBytes(StandardCharsets.UTF_8),
                Arrays::compareUnsigned))
        .toList();
  }

  private static boolean isStrictUtf8(String format, Map<String, String> options) {
    return (format.equals("csv") || format.equals("json"))
        && "FAILFAST".equalsIgnoreCase(options.get("mode"))
        && options
            .getOrDefault("encoding", options.getOrDefault("charset", "UTF-8"))
            .matches("(?i)UTF-?8");
  }

  /** Spark's readers of CSV and JSON make U+FFFD of other bytes, and that of lines keeps them. */
  private static void requireUtf8(Origin origin, DataFrameReader reader, List<String> files) {
    for (Row found :
        reader
            .format("text")
            .option("recursiveFileLookup", true)
            .load(
                files.stream()
                    .map(PercentEncoding::decode)
                    .map(ServerFiles::literally)
                    .toArray(String[]::new))
            .where("NOT is_valid_utf8(value)")
            .selectExpr("_metadata.file_path")
            .takeAsList(1)) {
      throw TeckelException.failed(
          InputProblems.badFile(
                  origin,
                  Credentials.removed(PercentEncoding.decode(found.getString(0))),
                  "it is not UTF-8")
              .withHelp(
                  "give its `encoding`, or set `mode: PERMISSIVE` to read such bytes as U+FFFD"));
    }
  }

  private GroupView view(
      Origin origin, SparkSession spark, Dataset<Row> rows, List<String> listed) {
    StructType schema = OwnTypes.schema(rows.schema(), origin);
    int width = schema.fields().size();
    Stream<String> names = IntStream.range(0, width).mapToObj(i -> "f" + i);
    String name = session.newName("input");
    if (listed.size() > 1) {
      Map<Integer, String> paths = new TreeMap<>();
      listed.forEach(path -> paths.put(paths.size(), path));
      Dataset<Row> placed =
          rows.select(col("*"), rows.metadataColumn("_metadata").getField("file_path"), lit(0))
              .toDF(Stream.concat(names, Stream.of("file", "place")).toArray(String[]::new));
      Handover.numbered(spark, placed, paths, width).createOrReplaceTempView(name);
    } else {
      rows.toDF(names.toArray(String[]::new)).createOrReplaceTempView(name);
    }
    List<StoredColumn> columns =
        schema.fields().stream()
            .map(field -> StoredColumn.text(field.name(), field.type(), Optional.of(field.name())))
            .toList();
    return new GroupView(
        new FileGroup(new Storage.External(), columns, List.of()), name, listed.size(), false);
  }
}
