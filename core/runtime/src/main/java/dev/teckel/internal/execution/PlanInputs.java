package dev.teckel.internal.execution;

import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.input.FileHistory;
import dev.teckel.internal.connector.input.FileSource;
import dev.teckel.internal.files.path.Credentials;
import dev.teckel.internal.files.publish.Digest;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.read.dataset.InferredText;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.lower.Planning;
import dev.teckel.internal.plan.node.InputTable;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.rewrite.Rewriter;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.scalar.TextSource;
import dev.teckel.model.InputSource;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Condition;
import dev.teckel.spi.ScanRequest;
import dev.teckel.spi.Splits;
import dev.teckel.spi.TableSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The inputs of a run: finds and describes their sources, and puts files in their scans. */
public final class PlanInputs {
  private static final Logger LOG = LoggerFactory.getLogger(PlanInputs.class);

  /** With the value {@code off}, sources are told no conditions and no limits. */
  private static final String PUSHDOWN = "TECKEL_PUSHDOWN";

  interface SourceCall<T> {
    T run() throws IOException;
  }

  private final PlanEngine engine;
  private final RunConnectors connectors;
  private final Function<String, Planning> planning;
  private final Map<InputTable, DescribedInput> described = new ConcurrentHashMap<>();
  private volatile boolean awaitsRows;

  PlanInputs(PlanEngine engine, RunConnectors connectors, Function<String, Planning> planning) {
    this.engine = engine;
    this.connectors = connectors;
    this.planning = planning;
  }

  /** All rows of an input, none of which is fetched yet. */
  public Relation describe(InputSource input) {
    return describe(input, FileSource::describe);
  }

  /** The same, by {@link FileSource#describe(FileHistory, boolean)} if it is of files. */
  public Relation describe(InputSource input, FileHistory earlier, boolean countsGoneFiles) {
    return describe(input, files -> files.describe(earlier, countsGoneFiles));
  }

  /** The table of a relation that {@link #describe} gave. */
  public DescribedInput tableOf(Relation rows) {
    return (DescribedInput) ((Plan.Scan) rows.plan()).table();
  }

  private Relation describe(InputSource input, Function<FileSource, TableSource.Description> how) {
    boolean pushes = !"off".equals(connectors.environment().get(PUSHDOWN));
    Optional<TableSource> own =
        connectors.formats().isInternal(input) ? Optional.empty() : engine.source(input);
    if (own.isEmpty() && connectors.formats().readsFiles(input.format())) {
      FileSource files = new FileSource(connectors, input, engine::open);
      TableSource.Description found = how.apply(files);
      return table(
          input,
          files,
          found,
          new DescribedInput.Traits(
              files.isColumnar(), pushes && files.skipsRows(), files.ready()));
    }
    TableSource source = own.orElseGet(() -> connectors.formats().source(input));
    TableSource.Description found = calling(input, source::describe);
    return found.equals(TableSource.Description.FROM_ROWS)
        ? fetched(input, source)
        : table(
            input,
            source,
            found,
            new DescribedInput.Traits(own.isEmpty(), pushes && own.isEmpty(), Optional.empty()));
  }

  private Relation fetched(InputSource input, TableSource source) {
    ScanRequest all = new ScanRequest(List.of(), Condition.ALWAYS, OptionalLong.empty());
    Splits.OfFiles splits = (Splits.OfFiles) calling(input, () -> source.scan(all));
    List<InputFile> files = filesOf(splits);
    noteContent(input, files);
    InputSource ofFiles =
        new InputSource(input.origin(), splits.format(), input.path(), splits.options());
    Dataset rows = open(ofFiles, files);
    TableSource.Description found =
        new TableSource.Description(
            rows.ownSchema(), OptionalLong.empty(), connectors.inputVersion(input));
    TableSource ready =
        new TableSource() {
          @Override
          public Description describe() {
            return found;
          }

          @Override
          public Splits scan(ScanRequest request) {
            return rows;
          }
        };
    return table(input, ready, found, new DescribedInput.Traits(false, false, Optional.of(rows)));
  }

  static List<InputFile> filesOf(Splits.OfFiles splits) {
    return splits.splits().stream()
        .map(
            split ->
                new InputFile(
                    split.file(), split.name(), split.file().toFile().length(), split.folders()))
        .toList();
  }

  private Relation table(
      InputSource input,
      TableSource source,
      TableSource.Description found,
      DescribedInput.Traits traits) {
    found.rows().ifPresent(rows -> LOG.debug("an input has about {} rows", rows));
    found.version().ifPresent(version -> connectors.inputVersion(input, version));
    DescribedInput table = new DescribedInput(input, source, found, traits, this);
    described.put(table, table);
    if (traits.skipsRows() || traits.ready().isEmpty()) {
      awaitsRows = true;
    }
    return rows(
            table,
            source instanceof FileSource files
                ? files.inferredText()
                : traits.ready().map(Dataset::inferredText).orElse(List.of()))
        .finish(input.origin());
  }

  private static Relation rows(InputTable table, List<InferredText> inferredText) {
    Map<String, List<TextSource>> inferred =
        inferredText.stream()
            .collect(
                Collectors.groupingBy(
                    InferredText::column,
                    Collectors.mapping(text -> text::requireOrder, Collectors.toList())));
    Map<Symbol, Integer> positions = new LinkedHashMap<>();
    List<Column> columns = new ArrayList<>();
    for (StructType.Field field : table.schema().fields()) {
      Symbol symbol = Symbol.reading(field.type(), inferred.getOrDefault(field.name(), List.of()));
      positions.put(symbol, columns.size());
      columns.add(Column.of(field.name(), symbol));
    }
    Symbol ordinal = Symbol.ordinal();
    return Relation.of(
        new Plan.Scan(table, positions, Optional.of(ordinal)),
        columns,
        List.of(SortKey.ascending(ordinal)));
  }

  /** Whether any source would do less if it knew what the statements need. */
  boolean awaitsRows() {
    return awaitsRows;
  }

  void announce(Plan plan) {
    visit(plan, Collections.newSetFromMap(new IdentityHashMap<>()), DescribedInput::announce);
  }

  void keepOrdinals(Plan plan, boolean forSeed) {
    visit(
        plan,
        Collections.newSetFromMap(new IdentityHashMap<>()),
        (input, scan) -> input.keepOrdinals(forSeed));
  }

  private void visit(Plan plan, Set<Plan> seen, BiConsumer<DescribedInput, Plan.Scan> action) {
    if (plan instanceof Plan.Scan scan) {
      Optional.ofNullable(described.get(scan.table()))
          .ifPresent(input -> action.accept(input, scan));
    } else if (seen.add(plan)) {
      plan.inputs().forEach(input -> visit(input, seen, action));
    }
  }

  /** The query as an engine runs it, once its rows are there. */
  Query read(Query query) {
    return withFiles(query, DescribedInput::read);
  }

  /** The query as an engine explains it. */
  Query mention(Query query) {
    return withFiles(query, DescribedInput::mention);
  }

  private Query withFiles(Query query, BiFunction<DescribedInput, Plan.Scan, Plan> files) {
    return Rewriter.operators(
        query,
        plan ->
            plan instanceof Plan.Scan scan
                ? Optional.ofNullable(described.get(scan.table()))
                    .map(input -> files.apply(input, scan))
                    .orElse(scan)
                : plan);
  }

  Dataset open(InputSource input, List<InputFile> files) {
    return engine.open(input, new InputFiles.Listing(true, files, List.of()));
  }

  void verify(ScannedFiles files) {
    if (!ScannedFiles.of(files).twins().isEmpty()) {
      InputChecks.requireTwinsAlike(
          ScannedFiles.of(files), rows(files, List.of()), planning.apply(files.origin().asset()));
    }
  }

  /** What a source without a version gave tells a rerun whether it has the same input. */
  void noteContent(InputSource input, List<InputFile> files) {
    Digest content = new Digest();
    files.forEach(file -> calling(input, () -> content.addContent(file.path())));
    connectors.inputVersion(input, content.toString());
  }

  static <T> T calling(InputSource input, SourceCall<T> call) {
    try {
      return call.run();
    } catch (IOException failure) {
      throw InputProblems.unreadable(input.origin(), Credentials.removed(input.path()), failure);
    }
  }
}
