package dev.teckel.internal.spark.write;

import dev.teckel.backend.BackendContext;
import dev.teckel.backend.DirectOutput;
import dev.teckel.internal.common.Names;
import dev.teckel.internal.connector.DirectFolder;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.SparkRefusals;
import dev.teckel.internal.connector.SparkRoutes;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.option.SparkOptions;
import dev.teckel.internal.files.path.PercentEncoding;
import dev.teckel.internal.files.publish.Overlaps;
import dev.teckel.internal.files.publish.PartFiles;
import dev.teckel.internal.files.read.InputFormat;
import dev.teckel.internal.files.write.OutputProblems;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.spark.session.Connectors;
import dev.teckel.internal.spark.session.RunSession;
import dev.teckel.internal.spark.session.ServerFiles;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Location;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Row;

/**
 * An output that Spark writes and commits by its own rules: another format, a URI, or a folder that
 * only the server has.
 */
public final class ServerOutput implements DirectOutput<Relation>, DirectFolder {
  /** Does some work with the SQL and the columns of some rows, and words its failures. */
  public interface Runner {
    OptionalLong run(Relation rows, BiFunction<String, StructType, OptionalLong> work);
  }

  /** The formats whose overwrite deletes the folder, whatever it holds. */
  private static final Set<String> PLAIN_FILES =
      Set.of("csv", "json", "parquet", "orc", "avro", "text", "xml");

  private final OutputSource output;
  private final RunSession session;
  private final Runner runner;
  private final String location;
  private final String table;
  private final Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private String format;
  private boolean skipped;
  private Optional<OlderParts> older = Optional.empty();
  private List<String> items = List.of();
  private List<String> keys = List.of();

  private ServerOutput(OutputSource output, RunSession session, Runner runner) {
    this.runner = runner;
    this.output = output;
    this.session = session;
    format = output.format().toLowerCase(Locale.ROOT);
    location =
        Location.of(format, output.path()).isLocal() ? "file:" + output.path() : output.path();
    table = session.newName("output");
  }

  /** Checks an output, unless it is one that is staged and published as on any backend. */
  public static Optional<DirectOutput<Relation>> of(
      OutputSource output,
      List<InputSource> inputs,
      RunSession session,
      ServerFiles files,
      BackendContext context,
      Runner runner) {
    RunConnectors run = RunConnectors.of(context);
    SparkRefusals.check(output, run);
    boolean local = Location.of(output).isLocal();
    boolean mayBeShared = !SparkRoutes.isPassedOn(output, run);
    if (SparkRoutes.isOurs(output, run) || (mayBeShared && files.shares(Path.of(output.path())))) {
      return Optional.empty();
    }
    SparkRefusals.checkPassedOn(output);
    ServerOutput target = new ServerOutput(output, session, runner);
    if (!local && !context.allowsUris()) {
      throw target.problem(
          ErrorCode.PATH,
          "is outside the allowed folders, as it is no local file",
          "use a local path");
    }
    if (SparkRoutes.hasOwnOptions(output)) {
      target.takeOwnOptions(WriteOptions.of(output));
    } else {
      target.options.putAll(SparkOptions.withFlagsAsWords(output.options()));
      target.options.remove(OptionValues.BY_SPARK);
      if (target.isDatabase()) {
        target.options.putIfAbsent("url", target.location);
      }
    }
    if (InputFormat.of(output.format()).isEmpty()) {
      Connectors.require(session, output.origin(), target.format, target.options);
    }
    if (!target.isDatabase()) {
      target.check(inputs, files, run);
    }
    if (mayBeShared) {
      context.report(
          OutputProblems.warning(
              output.origin(),
              "is written among the Spark server's own files, and committed apart from the other outputs, as the server does not see this machine's"));
    }
    return Optional.of(target);
  }

  private boolean isDatabase() {
    return Location.isDatabase(format);
  }

  private void takeOwnOptions(WriteOptions own) {
    format = own.format().toString();
    options.putAll(own.forBackend());
    options.putAll(ServerFiles.ofFileSystem(output.options()));
    options.put("partitionOverwriteMode", own.dynamic() ? "dynamic" : "static");
    if (own.format().isText()) {
      options.putAll(
          Map.of(
              "encoding",
              own.text().encoding().name(),
              "ignoreLeadingWhiteSpace",
              "false",
              "ignoreTrailingWhiteSpace",
              "false"));
      // Spark's own patterns stop at milliseconds.
      options.putIfAbsent("timestampFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX");
      options.putIfAbsent("timestampNTZFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSSSS");
    }
  }

  private void check(List<InputSource> inputs, ServerFiles files, RunConnectors run) {
    boolean deletes = output.mode() == WriteMode.OVERWRITE && PLAIN_FILES.contains(format);
    for (InputSource input : inputs) {
      if (deletes
          && !Location.of(input).isDatabase()
          && overlap(Overlaps.place(input.path()), Overlaps.place(output.path()))) {
        throw problem(
            ErrorCode.UNSUPPORTED,
            "would overwrite input `" + input.name() + "`, which Spark deletes before it writes",
            "write to another path, or use the duckdb backend");
      }
    }
    String pattern = ServerFiles.literally(location);
    // Asked before an append too, since this finds a file system that the server lacks.
    if (!files.exists(pattern, options, Optional.of(output.origin()))) {
      return;
    }
    if (output.mode() == WriteMode.ERROR) {
      throw problem(
          ErrorCode.OUTPUT_EXISTS,
          "exists already",
          "set `mode` to `overwrite`, `append` or `ignore`");
    }
    skipped = output.mode() == WriteMode.IGNORE;
    if (deletes) {
      int depth = ServerFiles.names(location).size();
      for (String file : files.list(pattern, options, output.origin())) {
        requirePart(
            Path.of(
                "",
                ServerFiles.names(file).stream()
                    .skip(depth)
                    .map(PercentEncoding::decode)
                    .toArray(String[]::new)));
      }
    }
    if (!skipped && !isBySpark() && (!deletes || WriteOptions.of(output).dynamic())) {
      older = Optional.of(new OlderParts(output, location, session, files, run));
      options.put("mapreduce.output.basename", older.get().nextName());
    }
  }

  @Override
  public Optional<Contents> contents() {
    return older.map(Contents.class::cast);
  }

  /** Spark's XML parts and what a killed job left are as replaceable as Teckel's own parts. */
  private void requirePart(Path file) {
    if (!file.startsWith("_temporary")
        && !PartFiles.isReplaceable(Path.of(file.toString().replace(".xml", ".txt")))) {
      throw problem(
          ErrorCode.PATH,
          "would replace a folder that holds `" + file + "`, which is no part file",
          "give the output a folder of its own");
    }
  }

  private static boolean overlap(String first, String second) {
    return first.startsWith(second) || second.startsWith(first);
  }

  @Override
  public boolean isSkipped() {
    return skipped;
  }

  /**
   * Keeps the rows on the cluster, so that whatever can fail in computing them does so before any
   * commit.
   */
  @Override
  public OptionalLong stage(Relation rows) {
    return runner.run(rows, this::cache);
  }

  private OptionalLong cache(String query, StructType schema) {
    items = FileContent.typed(schema, column -> "c" + column, output.origin());
    keys = partitionKeys(schema);
    Optional<FolderRules> rules =
        isBySpark() ? Optional.empty() : Optional.of(keepOurRules(schema));
    session.cache(table, query);
    if (rules.isPresent()) {
      rules.get().requireNoLoss(table);
      if (output.mode() == WriteMode.OVERWRITE && older.isPresent()) {
        rules.get().requireReplaceable(table, older.get().partitions());
      }
    }
    // Only the database knows whether it has the table.
    return isDatabase() && output.mode() == WriteMode.IGNORE
        ? OptionalLong.empty()
        : OptionalLong.of(session.call(spark -> spark.table(table).count()));
  }

  /** Whether Spark's rules were asked for, or are the only ones that the format has. */
  private boolean isBySpark() {
    return SparkRoutes.isBySpark(new OptionValues(output)) || !SparkRoutes.hasOwnOptions(output);
  }

  /** Has values and folders spelled as on any backend. */
  private FolderRules keepOurRules(StructType schema) {
    FolderRules rules = new FolderRules(output, session, schema);
    SinkFormat ours = rules.sink();
    format = ours.format();
    items = ours.items();
    options.putAll(ours.options());
    return rules;
  }

  /** As the columns spell them, since Spark names its folders as it is told. */
  private List<String> partitionKeys(StructType schema) {
    String given = options.remove("partitionBy");
    List<String> names = new ArrayList<>();
    for (String key : given == null ? new String[0] : given.strip().split("\\s*,\\s*", -1)) {
      List<Integer> found = Names.matches(key, schema.names());
      if (found.isEmpty()) {
        throw problem(
            ErrorCode.UNKNOWN_COLUMN,
            "is partitioned by `" + key + "`, which is none of its columns",
            "use one of " + String.join(", ", schema.names()));
      }
      names.add(schema.names().get(found.get(0)));
    }
    return names;
  }

  @Override
  public void commit() {
    session.call(
        Optional.of(output.origin()),
        spark -> {
          DataFrameWriter<Row> writer =
              spark
                  .table(table)
                  .selectExpr(items.toArray(String[]::new))
                  .write()
                  .format(format)
                  .mode(output.mode().name().toLowerCase(Locale.ROOT))
                  .options(options);
          if (!keys.isEmpty()) {
            writer.partitionBy(keys.toArray(String[]::new));
          }
          if (isDatabase()) {
            writer.save();
          } else {
            writer.save(location);
          }
          return table;
        });
  }

  private TeckelException problem(ErrorCode code, String predicate, String help) {
    return OutputProblems.failed(output.origin(), code, predicate, help);
  }
}
