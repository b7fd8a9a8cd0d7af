package dev.teckel.internal.runtime.output.sink;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.files.publish.Disk;
import dev.teckel.internal.files.publish.ExistingFiles;
import dev.teckel.internal.files.publish.FileTarget;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.write.ExistingText;
import dev.teckel.internal.files.write.OutputFormat;
import dev.teckel.internal.files.write.WiderCsv;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.OutputRows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes a destination's files anew with the columns that {@code mergeSchema} adds. Most tools take
 * the columns of a folder from one of its files, and would miss those that only new files have.
 */
final class Widener<F> {
  private final Sinks<F> sinks;
  private final FileTarget destination;
  private final WriteOptions options;
  private final Fitting<F> fitting;
  private final Fitting.Fetcher fetcher;

  Widener(Sinks<F> sinks, FileTarget destination, Fitting<F> fitting, Fitting.Fetcher fetcher) {
    this.sinks = sinks;
    this.destination = destination;
    this.options = destination.options();
    this.fitting = fitting;
    this.fetcher = fetcher;
  }

  /** The wider copy of each file, in a new folder. JSON needs none. */
  Map<Path, Path> widen(
      ExistingFiles contents, List<Path> files, List<StructType.Field> added, Path folder)
      throws IOException {
    Map<Path, Path> copies = new LinkedHashMap<>();
    if (options.format() == OutputFormat.JSON || files.isEmpty()) {
      return copies;
    }
    List<String> names = new StructType(added).names();
    sinks
        .context()
        .report(
            Diagnostic.note(
                "output `"
                    + destination.origin().asset()
                    + "` adds "
                    + ColumnNames.list(names)
                    + " to `"
                    + destination.display()
                    + "`, and writes "
                    + InputProblems.count(files.size(), "file")
                    + " there anew"));
    Files.createDirectory(folder);
    for (Path file : files) {
      Path copy = folder.resolve(copies.size() + options.extension());
      if (options.format() == OutputFormat.CSV) {
        sinks.connectors().ifPresent(run -> run.checkCancelled());
        try {
          WiderCsv.copy(fetcher.fetch(file), names, options, copy);
        } catch (ExistingText.Mismatch mismatch) {
          throw fitting.unfit(contents, file, mismatch);
        }
      } else {
        widenTyped(fetcher.fetch(file), added, copy);
      }
      copies.put(file, copy);
    }
    Disk.syncTree(folder);
    return copies;
  }

  private void widenTyped(Path file, List<StructType.Field> added, Path copy) {
    OutputRows rows = sinks.rows(fitting.readExactly(file), destination.output());
    List<String> own = rows.schema().names();
    List<OutputRows.Column> columns = new ArrayList<>(ColumnNames.unchanged(rows.schema(), own));
    added.stream()
        .filter(field -> Names.matches(field.name(), own).isEmpty())
        .forEach(field -> columns.add(OutputRows.Column.ofNulls(field.name(), field.type())));
    Map<String, String> oneFile = new LinkedHashMap<>(options.forBackend());
    oneFile.remove("partitionBy");
    rows.select(columns).write(options.format().toString(), copy, oneFile);
  }
}
