package dev.teckel.internal.spark.read;

import static dev.teckel.internal.spark.sql.SparkSpelling.cast;

import dev.teckel.backend.BackendContext;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.SparkRefusals;
import dev.teckel.internal.connector.SparkRoutes;
import dev.teckel.internal.connector.input.FetchedFiles;
import dev.teckel.internal.execution.PlanEngine;
import dev.teckel.internal.execution.ScannedFiles;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.open.InputReader;
import dev.teckel.internal.plan.node.InputTable;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.spark.session.RunSession;
import dev.teckel.internal.spark.session.S3aLogins;
import dev.teckel.internal.spark.session.ServerFiles;
import dev.teckel.internal.spark.sql.SparkDialect;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Opens inputs, and writes the queries that read them. */
public final class SparkInputs implements SparkDialect.Scans {
  private final RunSession session;
  private final ServerFiles files;
  private final BackendContext context;
  private final Workspace workspace;
  private final PassedInputs passed;
  private final Handovers handovers;
  private final ParquetFooters footers;
  private final ServerFooters serverFooters;
  private final InputReader reader;
  private final RunConnectors run;
  private final Set<Origin> onServer = ConcurrentHashMap.newKeySet();
  private final Map<FileGroup, GroupView> views =
      Collections.synchronizedMap(new IdentityHashMap<>());

  public SparkInputs(
      RunSession session, ServerFiles files, S3aLogins logins, BackendContext context) {
    this.session = session;
    this.files = files;
    this.context = context;
    workspace = new Workspace(context.baseDirectory(), context.roots());
    passed = new PassedInputs(session, files);
    run = RunConnectors.of(context);
    handovers = new Handovers(files, logins, run);
    footers = new ParquetFooters(session, handovers);
    serverFooters = new ServerFooters(session);
    reader =
        new InputReader(
            PlanEngine.reading(context, () -> files.exchange().orElseGet(context::scratch)),
            footers);
  }

  /** The rows of an input that Spark reads by its own rules; nothing if ours hold for it. */
  public Optional<Dataset> bySpark(InputSource input) {
    SparkRefusals.check(input, run);
    boolean local = Location.of(input).isLocal();
    if (SparkRoutes.isPassedOn(input, run)
        || (local && SparkRoutes.isTable(input.format()) && !files.shares(Path.of(input.path())))) {
      SparkRefusals.checkPassedOn(input);
      return Optional.of(passOn(input));
    }
    if (local && run.formats().readsFiles(input.format()) && isOnlyOnServer(input)) {
      onServer.add(input.origin());
    }
    return Optional.empty();
  }

  /**
   * The files of an input that {@link #bySpark} has left to us, if only the server reaches them.
   */
  public Optional<FetchedFiles> ofServer(InputSource input) {
    return Location.of(input) instanceof Location.Remote
            || (onServer.contains(input.origin()) && !run.owns(input.path()))
        ? Optional.of(new ServerInput(input, location(input), files, serverFooters, handovers, run))
        : Optional.empty();
  }

  private String location(InputSource input) {
    if (Location.of(input).isLocal()) {
      return "file:" + input.path();
    }
    if (!context.allowsUris()) {
      throw TeckelException.failed(
          Problems.about(
              input.origin(),
              ErrorCode.PATH,
              "is outside the allowed folders, as it is no local file"));
    }
    return input.path();
  }

  private boolean isOnlyOnServer(InputSource input) {
    List<Path> local = InputFiles.of(input, workspace);
    if (local.isEmpty() && !Files.exists(Path.of(input.path())) && files.exists(location(input))) {
      context.report(
          InputProblems.warning(
              input.origin(),
              "is read from the Spark server's own files, as this machine has none there"));
      return true;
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
    return false;
  }

  public Dataset open(InputSource input, InputFiles.Listing listing) {
    Dataset dataset = reader.open(input, listing);
    // A view of objects has the server list them, which waits until filters have ruled some out.
    if (Location.of(input).isLocal()) {
      dataset.groups().stream()
          .filter(group -> !(group.storage() instanceof Storage.Parquet))
          .forEach(group -> view(group, dataset.origin()));
    }
    return dataset;
  }

  /** Fails if a file or an object that the server has read is not the one that was checked. */
  public void requireUnchanged(Dataset dataset) {
    dataset.stamps().forEach(stamp -> stamp.requireUnchanged(dataset.origin()));
    handovers.requireUnchanged(
        dataset.origin(),
        dataset.groups().stream().flatMap(group -> group.files().stream()).toList());
  }

  /** Words a failure to read a Parquet file as other engines do, if Spark names only its link. */
  public TeckelException blame(TeckelException failure, List<Dataset> read) {
    for (Dataset dataset : read) {
      for (FileGroup group : dataset.groups()) {
        if (group.storage() instanceof Storage.Parquet) {
          Map<Path, String> sources = new HashMap<>();
          group.files().forEach(file -> sources.put(file.path(), file.source()));
          Optional<TeckelException> worded = footers.blame(failure, dataset.origin(), sources);
          if (worded.isPresent()) {
            return worded.get();
          }
        }
      }
    }
    return failure;
  }

  /**
   * The columns that a batch would read of a stream's files, which no connector reaches. Parquet's
   * JSON is text to a stream.
   */
  public StructType schema(InputSource input) {
    if (!Location.of(input).isLocal()
        || InputFiles.isConverted(input.format())
        || SparkRoutes.isPassedOn(input, run)
        || isOnlyOnServer(input)) {
      return passOn(input).ownSchema();
    }
    Dataset dataset = open(input, InputFiles.list(input, workspace));
    Set<String> json =
        dataset.groups().stream()
            .filter(group -> group.storage() instanceof Storage.Parquet)
            .flatMap(group -> group.columns().stream())
            .filter(footers::isJson)
            .flatMap(column -> column.target().stream())
            .collect(Collectors.toSet());
    return TypeTrees.structOf(
        dataset.ownSchema().fields(),
        StructType.Field::name,
        field -> json.contains(field.name()) ? SimpleType.STRING : field.type());
  }

  private GroupView view(FileGroup group, Origin origin) {
    return views.computeIfAbsent(
        group,
        unseen -> {
          try {
            return GroupView.of(group, origin, session, handovers, footers);
          } catch (IOException failure) {
            throw InputProblems.unreadable(origin, group.files().get(0).source(), failure);
          }
        });
  }

  private Dataset passOn(InputSource input) {
    GroupView view = passed.view(input, location(input));
    views.put(view.group(), view);
    return new Dataset(
        input.origin(),
        new StructType(
            view.group().columns().stream()
                .map(column -> new StructType.Field(column.name(), column.type()))
                .toList()),
        List.of(view.group()));
  }

  @Override
  public String select(InputTable table, List<Integer> columns, boolean ordinal) {
    Dataset dataset = ScannedFiles.of(table);
    List<String> selects = new ArrayList<>();
    long filesBefore = 0;
    long before = 0;
    for (FileGroup group : dataset.groups()) {
      GroupView view = view(group, dataset.origin());
      selects.add(
          items(dataset, columns, view::value)
              + (ordinal
                  ? ", " + view.numbered(filesBefore, before, ScannedFiles.isDrawnFrom(table))
                  : " FROM " + view.name()));
      filesBefore += view.group().files().size();
      before += group.ordinals();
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
