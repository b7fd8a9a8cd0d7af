package dev.teckel.internal.runtime.output.sink;

import dev.teckel.backend.Backend;
import dev.teckel.internal.files.publish.Disk;
import dev.teckel.internal.files.publish.ExistingFiles;
import dev.teckel.internal.files.publish.FileTarget;
import dev.teckel.internal.files.publish.PartFiles;
import dev.teckel.internal.files.write.OutputProblems;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.runtime.json.JsonTree;
import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Condition;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.RowFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The partitions that a {@code replaceWhere} names. It is applied to the values in the names of
 * folders, old and new alike, so no row is read or computed for it.
 */
public final class ReplacedPartitions<F> {
  static final String OPTION = "replaceWhere";

  private final Sinks<F> sinks;
  private final OutputSource output;
  private final Origin origin;
  private final String condition;
  private final Path scratch;
  private final List<String> keys;
  private final Optional<Condition> exact;

  /** The partition columns that the condition reads. */
  private final Map<String, DataType> read = new LinkedHashMap<>();

  /**
   * @param scratch a folder that the engine can read
   */
  ReplacedPartitions(Sinks<F> sinks, FileTarget target, OutputRows rows, Path scratch) {
    this.sinks = sinks;
    this.scratch = scratch;
    output = target.output();
    origin = target.origin();
    WriteOptions options = target.options();
    condition = options.replaceWhere().orElseThrow();
    StructType schema = rows.schema();
    keys = options.partitionColumns(schema, origin).stream().map(schema.names()::get).toList();
    RowFilter filter = check(options, rows, origin);
    for (String column : filter.columns()) {
      DataType type = schema.fields().get(schema.names().indexOf(column)).type();
      read.put(column, type == SimpleType.NULL ? SimpleType.STRING : type);
    }
    exact = filter.exact();
  }

  /** Reads the condition, and fails unless each of its columns names folders. */
  public static RowFilter check(WriteOptions options, OutputRows rows, Origin origin) {
    StructType schema = rows.schema();
    List<Integer> keys = options.partitionColumns(schema, origin);
    RowFilter filter = rows.filter(OPTION, options.replaceWhere().orElseThrow());
    for (String column : filter.columns()) {
      if (!keys.contains(schema.names().indexOf(column))) {
        throw OutputProblems.invalid(
            origin,
            ErrorCode.FIELD,
            "has `" + column + "` in its `" + OPTION + "`, but is not partitioned by it",
            "name only columns of `partitionBy`, or write a Delta table");
      }
    }
    return filter;
  }

  /** The files of the partitions that match. */
  Set<Path> cleared(ExistingFiles contents) throws IOException {
    Map<List<Optional<String>>, List<Path>> partitions =
        byValues(contents.destination(), contents.files().keySet());
    Set<Path> cleared = new HashSet<>();
    matching(partitions.keySet()).forEach(values -> cleared.addAll(partitions.get(values)));
    return cleared;
  }

  /** Fails unless each partition that was staged matches. */
  void requireAll(Path staged) throws IOException {
    Set<List<Optional<String>>> outside = byValues(staged, Disk.files(staged).keySet()).keySet();
    matching(outside).forEach(outside::remove);
    if (!outside.isEmpty()) {
      throw FrameFilter.outsideOf(
          origin,
          OPTION,
          List.copyOf(read.keySet()),
          outside.iterator().next().stream().map(value -> value.orElse(null)).toList());
    }
  }

  private Map<List<Optional<String>>, List<Path>> byValues(Path top, Set<Path> files) {
    Map<List<Optional<String>>, List<Path>> partitions = new LinkedHashMap<>();
    for (Path file : files) {
      Map<String, Optional<String>> values = PartFiles.values(top.relativize(file));
      if (List.copyOf(values.keySet()).equals(keys)) {
        partitions
            .computeIfAbsent(
                read.keySet().stream().map(values::get).toList(), none -> new ArrayList<>())
            .add(file);
      }
    }
    return partitions;
  }

  private List<List<Optional<String>>> matching(Set<List<Optional<String>>> partitions)
      throws IOException {
    List<List<Optional<String>>> all = List.copyOf(partitions);
    if (all.isEmpty()) {
      return all;
    }
    Optional<BitSet> found =
        exact.flatMap(test -> PartitionMatcher.of(read, all).map(values -> values.matching(test)));
    return found.isPresent() ? found.get().stream().mapToObj(all::get).toList() : askEngine(all);
  }

  private List<List<Optional<String>>> askEngine(List<List<Optional<String>>> all)
      throws IOException {
    ExprBuilder build = new ExprBuilder(origin.span());
    String number = "_" + String.join("_", read.keySet());
    Map<String, Expr> typed = new LinkedHashMap<>(Map.of(number, build.column("n")));
    read.forEach(
        (name, type) -> typed.put(name, build.cast(build.column("c" + (typed.size() - 1)), type)));
    NamedFrame<F> values = table(all).select(typed);
    NamedFrame<F> matched =
        new FrameFilter<>(
                values,
                values.schema(),
                sinks.context().now(),
                OPTION,
                condition,
                frame -> sinks.rows(frame, output))
            .matched();
    try {
      return matched.select(Map.of("n", build.column(number))).fetch(all.size()).values().stream()
          .map(row -> all.get(Integer.parseInt(String.valueOf(row.get(0)))))
          .toList();
    } catch (TeckelException failure) {
      throw FrameFilter.noting(
          failure, "while its `" + OPTION + "` was applied to the names of partition folders");
    }
  }

  /** A row for each partition, with its number and its values as text. */
  private NamedFrame<F> table(List<List<Optional<String>>> partitions) throws IOException {
    List<String> lines = new ArrayList<>();
    for (List<Optional<String>> values : partitions) {
      Map<String, Object> row = new LinkedHashMap<>(Map.of("n", lines.size()));
      for (int i = 0; i < values.size(); i++) {
        String column = "c" + i;
        values.get(i).ifPresent(value -> row.put(column, value));
      }
      lines.add(JsonTree.write(row));
    }
    Path file = Files.write(scratch.resolve(UUID.randomUUID() + ".json"), lines);
    String schema =
        IntStream.range(0, read.size())
            .mapToObj(i -> ", c" + i + " string")
            .collect(Collectors.joining("", "n long", ""));
    Backend<F> backend = sinks.backend();
    InputSource input =
        new InputSource(
            origin, "json", file.toString(), Map.of("schema", schema, "missingColumns", "null"));
    return new NamedFrame<>(backend, origin, origin.asset(), backend.readInput(input));
  }
}
