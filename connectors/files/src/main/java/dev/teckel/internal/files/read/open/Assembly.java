package dev.teckel.internal.files.read.open;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.files.read.FileStamp;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.OpeningInput;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.InputContents;
import dev.teckel.internal.files.read.dataset.StoredColumn;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Adds the columns that come from paths to what the files hold, and groups the files into scans.
 */
final class Assembly {
  /**
   * DuckDB 2.0 copies a scan's constants for each of its files, so longer scans take quadratic
   * time.
   */
  private static final int MOST_FILES = 1000;

  private final OpeningInput reading;
  private final Partitions partitions;
  private final Map<String, DataType> columns = new LinkedHashMap<>();

  /** By the keys of folders that files also have as columns. */
  private final Map<String, Dataset.Twin> twins = new LinkedHashMap<>();

  private Assembly(OpeningInput reading, Partitions partitions) {
    this.reading = reading;
    this.partitions = partitions;
  }

  static Dataset of(
      OpeningInput reading, InputContents contents, Partitions partitions, List<FileStamp> stamps) {
    Assembly assembly = new Assembly(reading, partitions);
    StructType schema = assembly.schema(contents);
    List<FileGroup> groups = new ArrayList<>();
    for (List<InputContents.Part> run :
        InputContents.runs(contents.parts().stream().map(assembly::withPathColumns).toList())) {
      List<DataFile> files = run.stream().map(InputContents.Part::data).toList();
      for (int from = 0; from < files.size(); from += MOST_FILES) {
        groups.add(
            new FileGroup(
                run.get(0).storage(),
                run.get(0).columns(),
                files.subList(from, Math.min(files.size(), from + MOST_FILES))));
      }
    }
    Set<Path> scanned =
        contents.parts().stream().map(part -> part.data().path()).collect(Collectors.toSet());
    return new Dataset(
        reading.origin(),
        schema,
        groups,
        stamps.stream().filter(stamp -> scanned.contains(stamp.file().path())).toList(),
        List.copyOf(assembly.twins.values()),
        contents.inferredText());
  }

  private StructType schema(InputContents contents) {
    contents.columns().forEach(column -> columns.put(column.name(), column.type()));
    boolean infers = reading.options().inferSchema().orElse(true);
    for (String key : partitions.keys()) {
      columns.computeIfAbsent(key, absent -> infers ? partitions.infer(key) : SimpleType.STRING);
    }
    reading
        .options()
        .fileColumn()
        .ifPresent(
            name -> {
              if (columns.putIfAbsent(name, SimpleType.STRING) != null) {
                throw InputProblems.invalid(
                    reading.origin(),
                    ErrorCode.DUPLICATE_COLUMN,
                    "already has a column `" + name + "`",
                    "give `fileColumn` another name");
              }
            });
    if (columns.size() > Limits.COLUMNS) {
      throw InputProblems.tooManyColumns(reading.origin());
    }
    addTwins(contents);
    return TypeTrees.structOf(columns);
  }

  private void addTwins(InputContents contents) {
    for (String key : partitions.keys()) {
      Optional<String> target = Optional.of(key);
      if (contents.parts().stream()
          .filter(part -> partitions.covers(part.source(), key))
          .flatMap(part -> part.columns().stream())
          .anyMatch(column -> column.target().equals(target))) {
        DataType type = Objects.requireNonNull(columns.get(key));
        twins.put(key, new Dataset.Twin(key, added(key, type), added("file", SimpleType.STRING)));
      }
    }
  }

  /** Adds a column under a name that no other has. */
  private String added(String name, DataType type) {
    return columns.putIfAbsent(name, type) == null ? name : added(name + "#", type);
  }

  private InputContents.Part withPathColumns(InputContents.Part part) {
    InputFile file = part.source();
    Map<String, String> constants = new LinkedHashMap<>();
    for (String key : partitions.keys()) {
      partitions
          .value(reading.origin(), file, key, Objects.requireNonNull(columns.get(key)))
          .ifPresent(value -> constants.put(key, value));
    }
    reading.options().fileColumn().ifPresent(name -> constants.put(name, file.display()));
    twins.values().forEach(twin -> constants.put(twin.file(), file.display()));
    List<StoredColumn> stored =
        twins.isEmpty()
            ? part.columns()
            : part.columns().stream().map(column -> besideFolder(file, column)).toList();
    return new InputContents.Part(
        file, part.storage(), stored, part.data().withConstants(constants));
  }

  private StoredColumn besideFolder(InputFile file, StoredColumn column) {
    return column
        .target()
        .filter(target -> partitions.covers(file, target))
        .map(twins::get)
        .map(twin -> column.withTarget(Optional.of(twin.stored())))
        .orElse(column);
  }
}
