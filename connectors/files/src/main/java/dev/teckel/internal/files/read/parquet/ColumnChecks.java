package dev.teckel.internal.files.read.parquet;

import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.OpeningInput;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.dataset.StoredColumn;
import dev.teckel.internal.files.read.option.ReadOptions.Nanoseconds;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds the values of an input's columns that reading would change. A column is checked once, when
 * a query first reads it, so one that the pipeline does not use costs nothing and stops nothing.
 */
final class ColumnChecks {
  private static final String LEAVE_OUT = "leave the column out with `dropColumns`";

  /** One stored column of files that have the same columns. */
  record Stored(List<InputFile> files, List<StoredColumn> columns, int position) {
    String name() {
      return columns.get(position).name();
    }

    Stored in(Predicate<InputFile> wanted) {
      return new Stored(files.stream().filter(wanted).toList(), columns, position);
    }
  }

  /** What is looked for in a leaf, which files with equal footers share. */
  private record Search(int leaf, StoredTimes times) {}

  private final OpeningInput reading;
  private final ParquetInspector inspector;
  private final Map<InputFile, ParquetFooter> footers;
  private final Map<String, List<Stored>> unchecked = new HashMap<>();
  private final Set<String> warned = new HashSet<>();

  ColumnChecks(
      OpeningInput reading, ParquetInspector inspector, Map<InputFile, ParquetFooter> footers) {
    this.reading = reading;
    this.inspector = inspector;
    this.footers = footers;
  }

  synchronized void add(String target, Stored column) {
    unchecked.computeIfAbsent(target, unused -> new ArrayList<>()).add(column);
  }

  /** Fails if a column of the dataset cannot be read from some of its files as it is stored. */
  synchronized void check(String target, Set<Path> read) {
    List<Stored> left = new ArrayList<>();
    for (Stored column : unchecked.getOrDefault(target, List.of())) {
      Stored now = column.in(file -> read.contains(file.path()));
      if (!now.files().isEmpty()) {
        refuseTypes(now);
        checkTimes(now);
      }
      left.add(column.in(file -> !read.contains(file.path())));
    }
    unchecked.put(target, left);
  }

  /** As {@link Storage.Statistics#misleading}. */
  Set<String> misleading(List<String> columns, Set<Path> read, boolean pages) {
    List<InputFile> files =
        footers.keySet().stream()
            .filter(file -> read.contains(file.path()))
            .filter(file -> MisleadingStatistics.arePossible(footer(file)))
            .toList();
    Set<String> found = new HashSet<>();
    reading
        .workers()
        .map(
            files.size(),
            i ->
                MisleadingStatistics.among(
                    columns, files.get(i).path(), footer(files.get(i)), pages))
        .forEach(found::addAll);
    return found;
  }

  void refuseTypes(Stored column) {
    ParquetFooter last = null;
    for (InputFile file : column.files()) {
      ParquetFooter footer = footer(file);
      if (!footer.equals(last)) {
        footer.leavesOf(column.name()).forEach(i -> refuseType(file, footer.leaves().get(i)));
      }
      last = footer;
    }
  }

  private void refuseType(InputFile file, Leaf leaf) {
    if (leaf.isWideDecimal()) {
      throw unsupported(
          file,
          leaf,
          "a decimal of " + leaf.digits() + " digits, and 38 are the most",
          LEAVE_OUT + ", or have it written as a string");
    }
    if (leaf.arrowType().isEmpty()) {
      return;
    }
    String type = "Arrow's type `" + leaf.arrowType().get() + "`";
    if (reading.options().schema().isEmpty()) {
      throw unsupported(
          file,
          leaf,
          type + ", which Parquet stores as a bare count",
          "to read that count, declare it with the other columns, as in `schema: \""
              + leaf.column()
              + " long\"`; or "
              + LEAVE_OUT);
    }
    if (!inspector.keepsCount(leaf)) {
      throw unsupported(
          file, leaf, type + ", whose unit this backend changes", "use the duckdb backend");
    }
  }

  private void checkTimes(Stored column) {
    boolean keeps = reading.options().nanoseconds() != Nanoseconds.DROP;
    List<InputFile> files = column.files();
    Map<InputFile, List<StoredTimes.Found>> found = new HashMap<>();
    Map<Search, List<InputFile>> searches = new LinkedHashMap<>();
    for (InputFile file : files) {
      ParquetFooter footer = footer(file);
      String cut = footer.notes().get(ParquetFooter.CUT_NANOSECONDS + column.name());
      if (keeps && cut != null) {
        found.put(file, new ArrayList<>(List.of(new StoredTimes.Found(cut, false))));
      }
      for (int leaf : footer.leavesOf(column.name())) {
        StoredTimes.of(footer, footer.leaves().get(leaf), keeps)
            .ifPresent(
                times ->
                    searches
                        .computeIfAbsent(new Search(leaf, times), first -> new ArrayList<>())
                        .add(file));
      }
    }
    searches.forEach(
        (search, some) ->
            search(some, search)
                .forEach(
                    (file, time) ->
                        found.computeIfAbsent(file, first -> new ArrayList<>()).add(time)));
    for (InputFile file : files) {
      worst(found.getOrDefault(file, List.of())).ifPresent(time -> report(file, column, time));
    }

    if (keeps && !warned.contains(column.name())) {
      inspector
          .findNanoseconds(reading.origin(), files, column.columns(), column.position())
          .ifPresent(
              time -> report(time.file(), column, new StoredTimes.Found(time.value(), false)));
    }
  }

  private static Optional<StoredTimes.Found> worst(List<StoredTimes.Found> found) {
    return found.stream()
        .filter(StoredTimes.Found::calendar)
        .findFirst()
        .or(() -> found.stream().findFirst());
  }

  private Map<InputFile, StoredTimes.Found> search(List<InputFile> files, Search search) {
    List<Optional<List<StoredTimes.Found>>> here =
        reading.workers().map(files.size(), i -> search(files.get(i), search));
    Map<InputFile, StoredTimes.Found> found = new HashMap<>();
    List<InputFile> left = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      InputFile file = files.get(i);
      here.get(i).flatMap(ColumnChecks::worst).ifPresent(time -> found.put(file, time));
      if (here.get(i).isEmpty()) {
        left.add(file);
      }
    }
    if (!left.isEmpty()) {
      found.putAll(
          inspector
              .pageSearch()
              .orElseThrow()
              .find(reading.origin(), left, search.leaf, search.times));
    }
    return found;
  }

  /** Nothing if it takes pages that the engine searches. */
  private Optional<List<StoredTimes.Found>> search(InputFile file, Search search) {
    int leaf = search.leaf;
    try (FileChannel bytes = FileChannel.open(file.path())) {
      List<List<Thrift>> groups = ParquetFooter.chunks(bytes);
      if (inspector.pageSearch().isPresent()
          && groups.stream()
              .anyMatch(
                  chunks -> leaf < chunks.size() && search.times.needsPages(chunks.get(leaf)))) {
        return Optional.empty();
      }
      return Optional.of(
          reading
              .workers()
              .map(groups.size(), i -> search(file, bytes, groups.get(i), leaf, search.times))
              .stream()
              .flatMap(Optional::stream)
              .toList());
    } catch (IOException failure) {
      throw ParquetFailures.of(reading.origin(), file.display(), failure);
    }
  }

  /** Decoders meet damage with exceptions of every kind. */
  private Optional<StoredTimes.Found> search(
      InputFile file, FileChannel bytes, List<Thrift> chunks, int leaf, StoredTimes times) {
    reading.checkCancelled();
    try {
      return times.find(bytes, chunks.get(leaf));
    } catch (Pages.Undecodable unknown) {
      throw unsupported(
          file,
          times.leaf(),
          "times that cannot be checked, as they are in " + unknown.getMessage(),
          times.firstSureDay().isPresent() ? LEAVE_OUT : "set `nanoseconds: drop`");
    } catch (IOException | RuntimeException damage) {
      reading.checkCancelled();
      throw ParquetFailures.damaged(reading.origin(), file.display(), damage);
    }
  }

  private void report(InputFile file, Stored column, StoredTimes.Found time) {
    String holds =
        "its column `" + column.name() + "` holds " + InputProblems.excerpt(time.value());
    if (time.calendar()) {
      throw failed(
          InputProblems.badFile(
              reading.origin(),
              file.display(),
              holds + " in the legacy Julian calendar of Spark 2, where it means another time"),
          "write it again with Spark 3.1 or later, with `spark.sql.parquet.datetimeRebaseModeInWrite`"
              + " and `int96RebaseModeInWrite` set to `CORRECTED`; or "
              + LEAVE_OUT);
    }
    String help = "set `nanoseconds: drop` if microseconds are enough";
    if (reading.options().nanoseconds() != Nanoseconds.WARN) {
      throw failed(
          InputProblems.badFile(
              reading.origin(), file.display(), holds + ", whose nanoseconds would be cut"),
          help);
    }
    if (warned.add(column.name())) {
      reading.warn(
          "loses the nanoseconds of `" + column.name() + "` in `" + file.display() + "`", help);
    }
  }

  private ParquetFooter footer(InputFile file) {
    return Objects.requireNonNull(footers.get(file));
  }

  private TeckelException unsupported(InputFile file, Leaf leaf, String what, String help) {
    return failed(
        InputProblems.error(
            reading.origin(),
            ErrorCode.UNSUPPORTED,
            "cannot read `"
                + file.display()
                + "`: its column `"
                + leaf.column()
                + "` holds "
                + what),
        help);
  }

  private static TeckelException failed(Diagnostic problem, String help) {
    return TeckelException.failed(problem.withHelp(help));
  }
}
