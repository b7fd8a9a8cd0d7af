package dev.teckel.internal.connector.input;

import dev.teckel.internal.connector.FileFormat;
import dev.teckel.internal.connector.ParquetObject;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.model.InputSource;
import dev.teckel.spi.ColumnBounds;
import dev.teckel.spi.Condition;
import dev.teckel.spi.ScanRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Makes local Parquet files of parts of files that know their own columns: Avro, ORC, and Parquet
 * in a bucket. An outline has all the columns of a file, and none of its rows.
 */
final class Excerpts {
  private final RunConnectors run;
  private final InputSource input;
  private final Optional<FetchedFiles> objects;
  private final Optional<FileFormat> foreign;
  private final Map<InputFile, InputFile> outlines = new ConcurrentHashMap<>();

  Excerpts(
      RunConnectors run,
      InputSource input,
      Optional<FetchedFiles> objects,
      Optional<FileFormat> foreign) {
    this.run = run;
    this.input = input;
    this.objects = objects;
    this.foreign = foreign;
  }

  List<InputFile> outlines(List<InputFile> files) {
    run.forEach(
        files.stream().filter(file -> !outlines.containsKey(file)).toList(),
        file -> outlines.put(file, copy(file, Optional.empty(), Condition.ALWAYS, 0)));
    return files.stream().map(outlines::get).toList();
  }

  /**
   * The rows that a scan needs, in order.
   *
   * @param outlined the outlines of the files that may hold some
   */
  List<InputFile> rows(List<InputFile> files, Dataset outlined, ScanRequest request) {
    Map<String, Map<String, String>> columns = new HashMap<>();
    for (FileGroup group : outlined.groups()) {
      Map<String, String> stored = new HashMap<>();
      group
          .columns()
          .forEach(
              column ->
                  column
                      .target()
                      .filter(request.columns()::contains)
                      .ifPresent(target -> stored.put(target, column.name())));
      group.files().forEach(file -> columns.put(file.source(), stored));
    }
    Map<InputFile, Long> limits = new LinkedHashMap<>();
    long missing = request.limit().orElse(Long.MAX_VALUE);
    for (InputFile file : files) {
      if (missing > 0 && columns.containsKey(file.display())) {
        limits.put(file, missing);
        missing -= request.limit().isPresent() ? knownRows(file) : 0;
      }
    }
    Map<InputFile, InputFile> copies = new ConcurrentHashMap<>();
    run.forEach(
        List.copyOf(limits.entrySet()),
        file ->
            copies.put(
                file.getKey(),
                copy(
                    file.getKey(),
                    Optional.ofNullable(columns.get(file.getKey().display())),
                    request.predicate(),
                    file.getValue())));
    return limits.keySet().stream().map(copies::get).toList();
  }

  private long knownRows(InputFile file) {
    try {
      Optional<ParquetObject> object = parquet(file);
      return object.isPresent() ? object.get().rows() : 0;
    } catch (IOException failure) {
      throw InputProblems.unreadable(input.origin(), file.display(), failure);
    }
  }

  private Optional<ParquetObject> parquet(InputFile file) throws IOException {
    return foreign.isPresent() ? Optional.empty() : objects.orElseThrow().parquet(file);
  }

  /** {@code columns} has the file's name for each of the input's; nothing gives an outline. */
  private InputFile copy(
      InputFile file, Optional<Map<String, String>> columns, Condition predicate, long limit) {
    Path copy = run.file(".parquet");
    Optional<List<String>> names = columns.map(stored -> List.copyOf(stored.values()));
    try {
      Optional<ParquetObject> object = parquet(file);
      if (object.isPresent()) {
        object
            .get()
            .copy(
                names,
                bounds ->
                    predicate.mayHold(
                        column ->
                            columns
                                .map(stored -> stored.get(column))
                                .map(bounds)
                                .orElse(ColumnBounds.UNKNOWN)),
                limit,
                copy);
      } else {
        objects.ifPresent(bucket -> bucket.download(List.of(file), Long.MAX_VALUE));
        if (foreign.isPresent()) {
          foreign.get().toParquet(input, file, names, copy);
        } else {
          Files.copy(file.path(), copy);
        }
      }
      return new InputFile(copy, file.display(), Files.size(copy), file.folders());
    } catch (IOException failure) {
      throw InputProblems.unreadable(input.origin(), file.display(), failure);
    }
  }
}
