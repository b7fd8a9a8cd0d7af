package dev.teckel.internal.execution;

import dev.teckel.internal.connector.input.FileHistory;
import dev.teckel.internal.connector.input.FileSource;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.Outlines;
import dev.teckel.internal.files.read.SchemaText;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.read.text.BadRows;
import dev.teckel.internal.plan.node.InputTable;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.runtime.run.UnpackedLibraries;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Condition;
import dev.teckel.spi.ScanRequest;
import dev.teckel.spi.Splits;
import dev.teckel.spi.TableSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * An input as plans hold it. Its source is scanned when a statement first reads it, for all that
 * the announced statements need.
 */
public final class DescribedInput implements InputTable {
  /**
   * What planning may know beyond a source's description.
   *
   * @param ready its files, if describing has checked them all
   */
  record Traits(boolean isCheapToRepeat, boolean skipsRows, Optional<Dataset> ready) {}

  /**
   * The files of a scan.
   *
   * @param columns for each of the dataset's first columns, its position in the input
   */
  private record Scanned(Need need, ScannedFiles files, List<Integer> columns) {}

  private final InputSource input;
  private final TableSource source;
  private final TableSource.Description description;
  private final Traits traits;
  private final PlanInputs run;
  private final List<Scanned> scans = new ArrayList<>();
  private Optional<Need> announced = Optional.empty();
  private volatile boolean keepsOrdinals;
  private volatile boolean seeded;

  DescribedInput(
      InputSource input,
      TableSource source,
      TableSource.Description description,
      Traits traits,
      PlanInputs run) {
    this.input = input;
    this.source = source;
    this.description = description;
    this.traits = traits;
    this.run = run;
  }

  @Override
  public Origin origin() {
    return input.origin();
  }

  @Override
  public StructType schema() {
    return description.schema();
  }

  @Override
  public boolean isCheapToRepeat() {
    return traits.isCheapToRepeat();
  }

  @Override
  public Layout layout() {
    return traits.ready().map(files -> new ScannedFiles(files).layout()).orElse(Layout.UNKNOWN);
  }

  @Override
  public OptionalLong rows() {
    return description.rows();
  }

  @Override
  public boolean skipsRows() {
    return traits.skipsRows() && !keepsOrdinals;
  }

  /** Leaves no row out from now on, since that would give the others new ordinals. */
  void keepOrdinals(boolean forSeed) {
    keepsOrdinals = true;
    if (forSeed) {
      seeded = true;
    }
  }

  synchronized void announce(Plan.Scan scan) {
    announced = Optional.of(announced.map(Need.of(scan)::and).orElse(Need.of(scan)));
  }

  public Optional<String> version() {
    return description.version();
  }

  /** Its files or other parts as they are now, if it can be scanned by those. */
  public Optional<FileHistory> history() {
    if (source instanceof FileSource files) {
      return files.history();
    }
    return PlanInputs.calling(input, source::parts)
        .map(
            parts ->
                parts.stream()
                    .map(
                        part ->
                            new FileHistory.SeenFile(
                                part.name(), "", part.version(), Optional.empty()))
                    .toList())
        .map(parts -> new FileHistory(parts, Set.of(), List.of()));
  }

  /** As {@link Outlines#spelling}. */
  public String spelling(String column) {
    return source instanceof FileSource files ? files.spelling(column) : "";
  }

  /** The same scan of only some parts, with one more symbol for the key that each is given. */
  public synchronized Plan.Scan readParts(Plan.Scan scan, Map<String, String> keys, Symbol key) {
    Scanned scanned = scan(Need.of(scan), Optional.of(keys.keySet()));
    Dataset keyed =
        ScannedFiles.of(scanned.files())
            .withColumn(part -> Objects.requireNonNull(keys.get(part), part));
    Map<Symbol, Integer> positions = positions(scan, scanned);
    positions.put(key, keyed.schema().fields().size() - 1);
    return new Plan.Scan(new ScannedFiles(keyed), positions, scan.ordinal());
  }

  /** The same scan, of files. */
  synchronized Plan.Scan read(Plan.Scan scan) {
    Need need = Need.of(scan);
    Scanned scanned =
        scans.stream().filter(earlier -> earlier.need().covers(need)).findFirst().orElse(null);
    if (scanned == null) {
      scanned = scan(widened(need), Optional.empty());
      scans.add(scanned);
    }
    return new Plan.Scan(scanned.files(), positions(scan, scanned), scan.ordinal());
  }

  private static Map<Symbol, Integer> positions(Plan.Scan scan, Scanned scanned) {
    Map<Symbol, Integer> positions = new LinkedHashMap<>();
    scan.columns()
        .forEach((symbol, position) -> positions.put(symbol, scanned.columns().indexOf(position)));
    return positions;
  }

  /** A source without a version may give other rows when it is asked again. */
  private Need widened(Need need) {
    boolean foreseen = announced.isPresent() && scans.isEmpty();
    Need wide =
        foreseen || description.version().isPresent()
            ? announced.map(all -> all.and(need)).orElse(need)
            : Need.all(schema());
    return wide.limit().isEmpty()
            || wide.predicate().equals(Condition.ALWAYS)
            || source.remaining(wide.predicate()).equals(Condition.ALWAYS)
        ? wide
        : wide.unlimited();
  }

  private Scanned scan(Need need, Optional<Set<String>> parts) {
    List<StructType.Field> fields = need.positions().stream().map(schema().fields()::get).toList();
    ScanRequest request =
        new ScanRequest(
            fields.stream().map(StructType.Field::name).toList(),
            need.predicate(),
            need.limit(),
            parts);
    Splits splits = PlanInputs.calling(input, () -> source.scan(request));
    // Files that were checked before have every column in its place.
    Scanned scanned =
        splits instanceof Dataset checked
            ? new Scanned(
                need, new ScannedFiles(checked, () -> seeded), Need.all(schema()).positions())
            : new Scanned(
                need,
                new ScannedFiles(
                    open((Splits.OfFiles) splits, new StructType(fields)), () -> seeded),
                need.positions());
    for (int i = 0; i < scanned.columns().size(); i++) {
      StructType given = scanned.files().schema();
      if (i >= given.fields().size()
          || !given
              .fields()
              .get(i)
              .type()
              .equals(schema().fields().get(scanned.columns().get(i)).type())) {
        throw new IllegalStateException(
            "`" + input.name() + "` was described as " + schema() + ", and scanned as " + given);
      }
    }
    run.verify(scanned.files());
    return scanned;
  }

  private Dataset open(Splits.OfFiles splits, StructType columns) {
    UnpackedLibraries.remove();
    List<InputFile> files = PlanInputs.filesOf(splits);
    if (description.version().isEmpty()) {
      run.noteContent(input, files);
    }
    if (files.isEmpty()) {
      return new Dataset(origin(), columns, List.of());
    }
    Map<String, String> options = new LinkedHashMap<>(splits.options());
    options.putIfAbsent("schema", SchemaText.of(columns));
    try {
      return run.open(new InputSource(origin(), splits.format(), input.path(), options), files);
    } catch (TeckelException refused) {
      throw refused.getCause() instanceof BadRows.Refusal row
          ? source
              .badValue(String.valueOf(row.getMessage()))
              .map(TeckelException::failed)
              .orElse(refused)
          : refused;
    }
  }

  /** What an explanation shows for a scan, which fetches nothing. */
  Plan mention(Plan.Scan scan) {
    if (traits.ready().isPresent()) {
      Dataset files = traits.ready().get().matching(Need.of(scan).predicate());
      return new Plan.Scan(new ScannedFiles(files), scan.columns(), scan.ordinal());
    }
    Map<Symbol, Integer> positions = new LinkedHashMap<>(scan.columns());
    scan.ordinal().ifPresent(ordinal -> positions.put(ordinal, schema().fields().size()));
    return new Plan.Stored("fetched_" + input.name().replace('-', '_'), positions);
  }
}
