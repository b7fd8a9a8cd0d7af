package dev.teckel.internal.files.read.parquet;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.files.read.ColumnUnion;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.OpeningInput;
import dev.teckel.internal.files.read.Outlines;
import dev.teckel.internal.files.read.SchemaText;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.InputContents;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.dataset.StoredColumn;
import dev.teckel.internal.files.read.option.ReadOptions;
import dev.teckel.internal.files.read.value.ValueReader;
import dev.teckel.internal.parser.expr.TypeParser;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Opens the files of a Parquet input: matches their columns by name, and widens or checks their
 * types.
 */
public final class ParquetReader {
  private final OpeningInput reading;
  private final ParquetInspector inspector;
  private final ColumnUnion union;
  private final List<DataType> types = new ArrayList<>();
  private final Map<InputFile, ParquetFooter> footers = new HashMap<>();
  private final Set<String> filled = new HashSet<>();
  private final ColumnChecks checks;

  private ParquetReader(OpeningInput reading, ParquetInspector inspector) {
    this.reading = reading;
    this.inspector = inspector;
    checks = new ColumnChecks(reading, inspector, footers);
    union = new ColumnUnion(reading.options().schema());
    reading
        .options()
        .schema()
        .ifPresent(schema -> schema.fields().forEach(field -> types.add(field.type())));
  }

  public static InputContents read(
      OpeningInput reading, List<InputFile> files, ParquetInspector inspector) {
    return new ParquetReader(reading, inspector).contents(files);
  }

  private InputContents contents(List<InputFile> files) {
    Map<List<?>, ParquetFooter> known = new ConcurrentHashMap<>();
    List<ParquetFooter.Counted> counted =
        reading.workers().map(files.size(), i -> footer(files.get(i), known));
    List<List<StoredColumn>> described =
        files.isEmpty()
            ? List.of()
            : describe(files, counted.stream().map(ParquetFooter.Counted::footer).toList());
    for (String outline : reading.outlinesBeside(files, i -> outline(described.get(i)))) {
      meetOutline(outline);
    }
    Storage storage = new Storage.Parquet(checks::check, checks::misleading);
    List<InputContents.Part> parts = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      InputFile file = files.get(i);
      boolean asBefore = i > 0 && described.get(i).equals(described.get(i - 1));
      List<StoredColumn> columns =
          asBefore ? parts.get(i - 1).columns() : match(file, described.get(i));
      parts.add(
          new InputContents.Part(
              file,
              storage,
              columns,
              new DataFile(
                  file.path(), file.display(), counted.get(i).rows(), 0, Set.of(), Map.of())));
    }
    Map<String, DataType> byName = new LinkedHashMap<>();
    union.names().forEach(name -> byName.put(name, types.get(byName.size())));
    for (List<InputContents.Part> run : InputContents.runs(parts)) {
      checkValues(run, byName);
      run.get(0).columns().forEach(column -> column.target().ifPresent(filled::add));
    }
    if (reading.options().nanoseconds() == ReadOptions.Nanoseconds.ERROR) {
      Set<Path> all = files.stream().map(InputFile::path).collect(Collectors.toSet());
      byName.keySet().forEach(name -> checks.check(name, all));
    }
    if (!files.isEmpty()) {
      reading.checkDeclaredColumns(
          filled, described.get(0).stream().map(StoredColumn::name).toList());
    }
    return new InputContents(
        byName.entrySet().stream()
            .map(column -> new StructType.Field(column.getKey(), column.getValue()))
            .toList(),
        parts);
  }

  private static String outline(List<StoredColumn> columns) {
    return Outlines.join(
        columns.stream()
            .flatMap(column -> Stream.of(column.name(), SchemaText.of(column.type())))
            .toList());
  }

  /** No message names this file, since all files are opened where outlines do not agree. */
  private void meetOutline(String outline) {
    List<String> words = Outlines.words(outline);
    List<StoredColumn> stored = new ArrayList<>();
    for (int i = 0; i + 1 < words.size(); i += 2) {
      DataType type = TypeParser.type(words.get(i + 1), reading.origin());
      stored.add(StoredColumn.text(words.get(i), type, Optional.empty()));
    }
    match(new InputFile(Path.of(""), "", 0, List.of()), stored)
        .forEach(column -> column.target().ifPresent(filled::add));
  }

  /** The engine looks only at the first file of each footer, which tells the columns of all. */
  private List<List<StoredColumn>> describe(List<InputFile> files, List<ParquetFooter> read) {
    IdentityHashMap<ParquetFooter, Integer> kinds = new IdentityHashMap<>();
    List<Integer> firsts = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      footers.put(files.get(i), read.get(i));
      if (kinds.putIfAbsent(read.get(i), firsts.size()) == null) {
        firsts.add(i);
      }
    }
    List<List<StoredColumn>> described =
        inspector.describe(
            reading.origin(),
            firsts.stream().map(files::get).toList(),
            firsts.stream().map(read::get).toList());
    return read.stream()
        .map(footer -> described.get(Objects.requireNonNull(kinds.get(footer))))
        .toList();
  }

  private ParquetFooter.Counted footer(InputFile file, Map<List<?>, ParquetFooter> known) {
    reading.checkCancelled();
    try {
      return ParquetFooter.of(file.path(), known);
    } catch (IOException failure) {
      throw ParquetFailures.of(reading.origin(), file.display(), failure);
    }
  }

  private List<StoredColumn> match(InputFile file, List<StoredColumn> stored) {
    int[] positions =
        union.match(ColumnUnion.distinct(stored.stream().map(StoredColumn::name).toList()));
    if (union.names().size() > Limits.COLUMNS) {
      throw InputProblems.tooManyColumns(reading.origin());
    }
    List<StoredColumn> columns = new ArrayList<>();
    for (int i = 0; i < positions.length; i++) {
      if (positions[i] == ColumnUnion.UNUSED) {
        columns.add(stored.get(i));
      } else {
        meet(file, stored.get(i), positions[i]);
        columns.add(stored.get(i).withTarget(Optional.of(union.names().get(positions[i]))));
      }
    }
    return columns;
  }

  private void meet(InputFile file, StoredColumn column, int position) {
    if (position == types.size()) {
      types.add(column.type());
      return;
    }
    DataType known = types.get(position);
    if (reading.options().schema().isEmpty()) {
      types.set(
          position,
          ParquetTypes.common(known, column.type())
              .orElseThrow(
                  () ->
                      conflict(
                          file,
                          column,
                          "an earlier file has " + known,
                          "read the files as separate inputs, and cast the column before a `union`")));
    } else if (!ParquetTypes.holds(known, column.type())
        && !ParquetTypes.needsCheck(known, column.type())) {
      throw conflict(
          file,
          column,
          "the schema declares " + known,
          "declare it as it is stored, and convert it with `castColumns`");
    }
  }

  private TeckelException conflict(InputFile file, StoredColumn column, String other, String help) {
    return TeckelException.failed(
        InputProblems.badFile(
                reading.origin(),
                file.display(),
                "its column `" + column.name() + "` is " + column.type() + ", but " + other)
            .withHelp(help));
  }

  /** Widening is checked too, since a double does not hold every long. */
  private void checkValues(List<InputContents.Part> run, Map<String, DataType> targets) {
    List<StoredColumn> columns = run.get(0).columns();
    List<InputFile> files = run.stream().map(InputContents.Part::source).toList();
    for (int i = 0; i < columns.size(); i++) {
      StoredColumn column = columns.get(i);
      ColumnChecks.Stored stored = new ColumnChecks.Stored(files, columns, i);
      column.target().ifPresent(target -> checks.add(target, stored));
      DataType type = column.target().map(targets::get).orElse(column.type());
      if (ParquetTypes.needsCheck(type, column.type())) {
        checks.refuseTypes(stored);
        Optional<ParquetInspector.Misfit> misfit =
            inspector.findMisfit(reading.origin(), files, columns, i, type);
        if (misfit.isPresent()) {
          String reason =
              InputProblems.excerpt(misfit.get().value())
                  + " in the column `"
                  + column.name()
                  + "` of row "
                  + misfit.get().row()
                  + " is not "
                  + ValueReader.of(type).expected();
          throw TeckelException.failed(
              InputProblems.badFile(reading.origin(), misfit.get().file().display(), reason)
                  .withHelp("declare a type that holds it in `schema`"));
        }
      }
    }
  }
}
