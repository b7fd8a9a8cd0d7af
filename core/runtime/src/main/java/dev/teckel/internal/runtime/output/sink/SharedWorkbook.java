package dev.teckel.internal.runtime.output.sink;

import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.WorkbookFormat;
import dev.teckel.internal.files.publish.Overlaps;
import dev.teckel.internal.files.publish.SinkErrors;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.CommitRequest;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.Sink;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The outputs that are the sheets of one file. Each stages its rows in the scratch folder, and the
 * last has the file's own sink stage the workbook. That sink then prepares and commits once for
 * all.
 */
public final class SharedWorkbook {
  private final Sinks<?> sinks;
  private final OutputSource first;
  private final Sink file;
  private final List<OutputSource> outputs = new ArrayList<>();
  private final Map<OutputSource, WorkbookFormat.Sheet> staged = new HashMap<>();
  private boolean prepared;
  private Sink.@Nullable Result result;

  SharedWorkbook(Sinks<?> sinks, OutputSource first, Sink file) {
    this.sinks = sinks;
    this.first = first;
    this.file = file;
  }

  /** The sink that commits for an output: its own, or that of its workbook. */
  public static Sink committing(Sink sink) {
    return sink instanceof SheetSink sheet ? sheet.book().file : sink;
  }

  Sink add(OutputSource output) {
    for (OutputSource other : outputs) {
      if (name(other).equalsIgnoreCase(name(output))) {
        throw conflict(
            output,
            "is the sheet `"
                + name(output)
                + "`, as output `"
                + other.name()
                + "` of the same workbook is",
            "give each a `sheet` of its own");
      }
    }
    if (output.mode() != first.mode()) {
      throw conflict(
          output,
          "has another `mode` than output `" + first.name() + "` of the same workbook",
          "give both the same `mode`");
    }
    outputs.add(output);
    return new SheetSink(this, output);
  }

  private static TeckelException conflict(OutputSource output, String fault, String help) {
    return TeckelException.invalid(
        SinkErrors.problem(output, ErrorCode.FIELD, fault).withHelp(help));
  }

  private static String name(OutputSource output) {
    return WriteOptions.of(output).spreadsheet().sheetFor(output.name());
  }

  private OptionalLong stage(OutputSource output, OutputRows rows) throws IOException {
    Path lines = RunConnectors.of(sinks.context()).folder().resolve("sheet.json");
    OptionalLong count = rows.write("json", lines, Map.of());
    synchronized (this) {
      staged.put(
          output,
          new WorkbookFormat.Sheet(
              output.origin(),
              name(output),
              WriteOptions.of(output).csv().header(),
              rows.schema(),
              lines));
      if (staged.size() == outputs.size()) {
        file.stage(rows);
      }
    }
    return count;
  }

  /** Writes the staged sheets to a new file, which is to replace {@code existing}. */
  void write(Path target, Optional<Path> existing) throws IOException {
    WorkbookFormat format =
        (WorkbookFormat) RunConnectors.of(sinks.context()).connector("excel", first.origin());
    existing.map(format::sheetNames).ifPresent(this::requireNoneLost);
    format.write(outputs.stream().map(staged::get).toList(), target);
  }

  /** One table may replace another, as any file does. Whoever names a sheet means only that one. */
  private void requireNoneLost(List<String> old) {
    List<String> written = outputs.stream().map(SharedWorkbook::name).toList();
    List<String> lost =
        old.stream().filter(name -> written.stream().noneMatch(name::equalsIgnoreCase)).toList();
    if (!lost.isEmpty()
        && (old.size() > 1 || WriteOptions.of(first).spreadsheet().sheet().isPresent())) {
      throw TeckelException.failed(
          SinkErrors.problem(
                  first,
                  ErrorCode.PATH,
                  "would replace the whole of `"
                      + Overlaps.display(first, sinks.workspace())
                      + "`, and this run does not write its "
                      + (lost.size() > 1 ? "sheets " : "sheet ")
                      + InputProblems.list(lost))
              .withHelp(
                  "write all of its sheets in one run, write to another file, or remove this one first"));
    }
  }

  private record SheetSink(SharedWorkbook book, OutputSource output) implements Sink {
    @Override
    public Status describe() throws IOException {
      return book.file.describe();
    }

    @Override
    public OptionalLong stage(OutputRows rows) throws IOException {
      return book.stage(output, rows);
    }

    @Override
    public void prepare(CommitRequest request) throws IOException {
      if (!book.prepared) {
        book.prepared = true;
        book.file.prepare(request);
      }
    }

    @Override
    public Result commit(CommitRequest request) throws IOException {
      if (book.result == null) {
        book.result = book.file.commit(request);
      }
      return book.result;
    }

    @Override
    public void abort() {
      book.file.abort();
    }

    @Override
    public void removeState(Set<String> names) throws IOException {
      book.file.removeState(names);
    }
  }
}
