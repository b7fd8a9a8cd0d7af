package dev.teckel.internal.spark.read;

import static dev.teckel.internal.spark.sql.SparkSpelling.cast;

import dev.teckel.backend.BackendContext;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.SparkRefusals;
import dev.teckel.internal.execution.PlanEngine;
import dev.teckel.internal.files.option.SparkOptions;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.read.Dataset;
import dev.teckel.internal.files.read.FileGroup;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.InputFormat;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.Storage;
import dev.teckel.internal.files.read.StoredColumn;
import dev.teckel.internal.files.read.open.InputReader;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.spark.session.RunSession;
import dev.teckel.internal.spark.session.ServerFiles;
import dev.teckel.internal.spark.sql.OwnTypes;
import dev.teckel.internal.spark.sql.SparkDialect;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Row;

/** Opens inputs, and writes the queries that read them. */
public final class SparkInputs implements SparkDialect.Scans {
  /** The options that Teckel's own reader has and Spark's would ignore. */
  private static final Set<String> OURS = Set.of("badrecordspath", "filecolumn", "foldercolumns");

  private final RunSession session;
  private final ServerFiles files;
  private final BackendContext context;
  private final Workspace workspace;
  private final ParquetFooters footers;
  private final InputReader reader;
  private final Map<FileGroup, GroupView> views =
      Collections.synchronizedMap(new IdentityHashMap<>());

  public SparkInputs(RunSession session, ServerFiles files, BackendContext context) {
    this.session = session;
    this.files = files;
    this.context = context;
    workspace = new Workspace(context.baseDirectory(), context.roots());
    footers = new ParquetFooters(session, files);
    reader =
        new InputReader(
            PlanEngine.reading(context, () -> files.exchange().orElseGet(context::scratch)),
            footers);
  }

  /** The rows of an input that is no local file of our formats, which the server shares. */
  public Optional<Dataset> bySpark(InputSource input) {
    boolean ownFormat =
        !InputFiles.isConverted(input.format())
            && RunConnectors.of(context).readsFiles(input.format());
    SparkRefusals.check(input);
    if (!Location.of(input).isLocal()) {
      return Optional.of(passOn(input, input.path()));
    }
    if (!ownFormat) {
      return Optional.of(passOn(input, "file:" + input.path()));
    }
    List<Path> local = InputFiles.of(input, workspace);
    if (local.isEmpty()
        && !Files.exists(Path.of(input.path()))
        && files.exists("file:" + input.path())) {
      context.report(
          Diagnostic.warning(
                  "input `"
                      + input.name()
                      + "` is read from the Spark server's own files, by Spark's rules, as this machine has none there")
              .at(input.origin()));
      return Optional.of(passOn(input, "file:" + input.path()));
    }
    if (!local.isEmpty() && !files.sees(local.get(0))) {
      throw Problems.failed(
          input.origin(),
          ErrorCode.INPUT_UNREADABLE,
          "is at `"
              + workspace.display(local.get(0))
              + "` on this machine, and the Spark server does not see that file",
          "share that folder and the base directory with the server, or give a URI; to read a file of the server's own, remove this one");
    }
    return Optional.empty();
  }

  public Dataset open(InputSource input, InputFiles.Listing listing) {
    Dataset dataset = reader.open(input, listing);
    dataset.groups().forEach(group -> view(group, dataset.origin()));
    return dataset;
  }

  /** The columns that a batch would read. */
  public StructType schema(InputSource input) {
    return bySpark(input)
        .orElseGet(() -> open(input, InputFiles.list(input, workspace)))
        .ownSchema();
  }

  private GroupView view(FileGroup group, Origin origin) {
    return views.computeIfAbsent(
        group,
        unseen -> {
          try {
            return GroupView.of(group, origin, session, files, footers);
          } catch (IOException failure) {
            throw InputProblems.unreadable(origin, group.files().get(0).source(), failure);
          }
        });
  }

  private Dataset passOn(InputSource input, String location) {
    if (!context.allowsUris() && !location.startsWith("file:")) {
      throw TeckelException.failed(
          Problems.about(
              input.origin(),
              ErrorCode.PATH,
              "is outside the allowed folders, as it is no local file"));
    }
    Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    options.putAll(SparkOptions.withFlagsAsWords(input.options()));
    for (String option : options.keySet()) {
      if (OURS.contains(option.toLowerCase(Locale.ROOT))) {
        throw Problems.failed(
            input.origin(),
            ErrorCode.UNSUPPORTED,
            "has the option `" + option + "`, which needs local files that the Spark server shares",
            "remove it, or use the duckdb backend");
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
    return adopt(
        input.origin(),
        session.call(
            Optional.of(input.origin()),
            spark -> {
              DataFrameReader source = spark.read().format(format).options(options);
              schema.ifPresent(source::schema);
              return database || empty ? source.load() : source.load(location);
            }));
  }

  /** Makes a dataset of rows that Spark reads by its own rules. */
  public Dataset adopt(Origin origin, org.apache.spark.sql.Dataset<Row> rows) {
    String view = session.newName("input");
    StructType schema =
        session.call(
            Optional.of(origin),
            spark -> {
              StructType found = OwnTypes.schema(rows.schema(), origin);
              rows.toDF(
                      IntStream.range(0, found.fields().size())
                          .mapToObj(i -> "f" + i)
                          .toArray(String[]::new))
                  .createOrReplaceTempView(view);
              return found;
            });
    FileGroup group =
        new FileGroup(
            new Storage.External(),
            schema.fields().stream()
                .map(
                    field ->
                        StoredColumn.text(field.name(), field.type(), Optional.of(field.name())))
                .toList(),
            List.of());
    views.put(group, new GroupView(group, view));
    return new Dataset(origin, schema, List.of(group));
  }

  @Override
  public String select(Dataset dataset, List<Integer> columns, boolean ordinal) {
    List<String> selects = new ArrayList<>();
    long filesBefore = 0;
    for (FileGroup group : dataset.groups()) {
      GroupView view = view(group, dataset.origin());
      selects.add(
          items(dataset, columns, view::value)
              + (ordinal ? ", " + view.ordinal(filesBefore) + " AS ord" : "")
              + " FROM "
              + view.name());
      filesBefore += view.group().files().size();
    }
    return selects.isEmpty()
        ? items(dataset, columns, field -> cast("NULL", field.type())) + ", 0L AS ord WHERE false"
        : String.join(" UNION ALL ", selects);
  }

  private static String items(
      Dataset dataset, List<Integer> columns, Function<StructType.Field, String> value) {
    return Stream.concat(
            Stream.of("SELECT true AS present"),
            columns.stream()
                .distinct()
                .map(
                    column ->
                        value.apply(dataset.schema().fields().get(column)) + " AS c" + column))
        .collect(Collectors.joining(", "));
  }
}
