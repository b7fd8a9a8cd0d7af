package dev.teckel.internal.files.read.dataset;

import dev.teckel.internal.files.read.FileStamp;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.ColumnBounds;
import dev.teckel.spi.Condition;
import dev.teckel.spi.Splits;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * An opened input, described so exactly that an engine has nothing to guess.
 *
 * @param groups the files in the order of their rows; none if the input has no rows
 * @param stamps the user's files among them, as they were checked
 * @param twins the columns that both folders and files give
 */
public record Dataset(
    Origin origin,
    StructType schema,
    List<FileGroup> groups,
    List<FileStamp> stamps,
    List<Twin> twins,
    List<InferredText> inferredText)
    implements Splits {
  /**
   * A column that has a folder's value, and two more of the schema that are not the input's.
   *
   * @param stored the one with the file's own value, where a folder gives the column
   * @param file the one with the file's name
   */
  public record Twin(String column, String stored, String file) {}

  public Dataset {
    groups = List.copyOf(groups);
    stamps = List.copyOf(stamps);
    twins = List.copyOf(twins);
    inferredText = List.copyOf(inferredText);
  }

  public Dataset(Origin origin, StructType schema, List<FileGroup> groups) {
    this(origin, schema, groups, List.of(), List.of(), List.of());
  }

  /** The same rows, from other files. */
  public Dataset withGroups(List<FileGroup> others) {
    return new Dataset(origin, schema, others, stamps, twins, inferredText);
  }

  /** The rows of some of the files. A group that loses none stays the same object. */
  public Dataset only(BiPredicate<FileGroup, DataFile> wanted) {
    List<FileGroup> kept = new ArrayList<>();
    Set<Path> paths = new HashSet<>();
    for (FileGroup group : groups) {
      List<DataFile> files =
          group.files().stream().filter(file -> wanted.test(group, file)).toList();
      files.forEach(file -> paths.add(file.path()));
      if (files.size() == group.files().size()) {
        kept.add(group);
      } else if (!files.isEmpty()) {
        kept.add(new FileGroup(group.storage(), group.columns(), files));
      }
    }
    List<FileStamp> read =
        stamps.stream().filter(stamp -> paths.contains(stamp.file().path())).toList();
    return new Dataset(origin, schema, kept, read, twins, inferredText);
  }

  /**
   * Without the files whose constants show that none of their rows matches. Where files repeat a
   * folder's column, all stay, since one may contradict its folder.
   */
  public Dataset matching(Condition predicate) {
    return !twins.isEmpty() || predicate.equals(Condition.ALWAYS)
        ? this
        : only((group, file) -> predicate.mayHold(column -> bounds(group, file, column)));
  }

  private ColumnBounds bounds(FileGroup group, DataFile file, String column) {
    return group.columns().stream().anyMatch(stored -> stored.target().equals(Optional.of(column)))
        ? ColumnBounds.UNKNOWN
        : PlainBounds.of(Optional.ofNullable(file.constants().get(column)), type(column));
  }

  /** With one more column at the very end, whose text is given for each file by its name. */
  public Dataset withColumn(UnaryOperator<String> values) {
    String name = "file";
    while (schema.names().contains(name)) {
      name += "#";
    }
    List<FileGroup> marked = new ArrayList<>();
    for (FileGroup group : groups) {
      List<DataFile> files = new ArrayList<>();
      for (DataFile file : group.files()) {
        Map<String, String> constants = new LinkedHashMap<>(file.constants());
        constants.put(name, values.apply(file.source()));
        files.add(file.withConstants(constants));
      }
      marked.add(new FileGroup(group.storage(), group.columns(), files));
    }
    List<StructType.Field> fields = new ArrayList<>(schema.fields());
    fields.add(new StructType.Field(name, SimpleType.STRING));
    return new Dataset(origin, new StructType(fields), marked, stamps, List.of(), inferredText);
  }

  /** The files of each value that {@link #withColumn} has given. */
  public Map<String, Dataset> byLastColumn() {
    String column = schema.names().get(schema.fields().size() - 1);
    Map<String, List<FileGroup>> parts = new LinkedHashMap<>();
    for (FileGroup group : groups) {
      group.files().stream()
          .collect(
              Collectors.groupingBy(
                  file -> file.constants().getOrDefault(column, ""),
                  LinkedHashMap::new,
                  Collectors.toList()))
          .forEach(
              (value, files) ->
                  parts
                      .computeIfAbsent(value, unused -> new ArrayList<>())
                      .add(new FileGroup(group.storage(), group.columns(), files)));
    }
    Map<Path, List<FileStamp>> byPath =
        stamps.stream().collect(Collectors.groupingBy(stamp -> stamp.file().path()));
    Map<String, Dataset> datasets = new LinkedHashMap<>();
    parts.forEach(
        (value, own) -> {
          List<FileStamp> read =
              own.stream()
                  .flatMap(group -> group.files().stream())
                  .flatMap(file -> byPath.getOrDefault(file.path(), List.of()).stream())
                  .toList();
          datasets.put(value, new Dataset(origin, schema, own, read, twins, inferredText));
        });
    return datasets;
  }

  /** Fails if reading one of these columns from a Parquet file would change a value. */
  public void requireReadable(List<String> columns) {
    for (FileGroup group : groups) {
      if (group.storage() instanceof Storage.Parquet parquet) {
        Set<Path> files = group.paths();
        columns.forEach(column -> parquet.check().accept(column, files));
      }
    }
  }

  public DataType type(String column) {
    return schema.fields().get(schema.names().indexOf(column)).type();
  }

  /** The input's own columns, so without those that only twins need. */
  public StructType ownSchema() {
    return new StructType(schema.fields().subList(0, schema.fields().size() - 2 * twins.size()));
  }

  /** Whether reading it again costs less than keeping a copy, as with Parquet. */
  public boolean isCheapToRepeat() {
    return groups.stream().allMatch(group -> group.storage() instanceof Storage.Parquet);
  }
}
