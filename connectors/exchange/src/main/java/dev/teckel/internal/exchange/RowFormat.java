package dev.teckel.internal.exchange;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.common.ReadAhead;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.connector.FileFormat;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputFormat;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.option.ReadOptions;
import dev.teckel.internal.files.read.parquet.ParquetFooter;
import dev.teckel.internal.files.write.Codec;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.ConnectorContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A format whose files are converted from and to Parquet a row at a time. */
public abstract class RowFormat implements FileFormat {
  /**
   * What an input wants of a file.
   *
   * @param declared the columns to read, unless all are
   * @param suggests whether a declared column that is absent is an error
   * @param nanoseconds to be told of a column and a time in it that loses digits
   */
  public record Request(
      Optional<List<String>> declared, boolean suggests, BiConsumer<String, Instant> nanoseconds) {
    /** Whether to read each of a file's columns. One is always read, as it counts the rows. */
    public List<Boolean> choose(List<String> names) {
      if (names.isEmpty()) {
        throw new IllegalArgumentException("it has no columns");
      }
      List<Boolean> chosen = new ArrayList<>(Collections.nCopies(names.size(), declared.isEmpty()));
      for (String name : declared.orElse(List.of())) {
        for (int i = 0; i < names.size(); i++) {
          chosen.set(i, chosen.get(i) || names.get(i).equalsIgnoreCase(name));
        }
        // The error for a misspelt column suggests a name from those that were read.
        if (suggests && Names.matches(name, names).isEmpty()) {
          Names.nearest(name, names).ifPresent(near -> chosen.set(names.indexOf(near), true));
        }
      }
      if (!chosen.contains(true)) {
        chosen.set(0, true);
      }
      return chosen;
    }
  }

  private final ConnectorContext run;
  private final String title;

  protected RowFormat(ConnectorContext run, String title) {
    this.run = run;
    this.title = title;
  }

  /** Opens a file. Any exception but {@link Unsupported} means that it is damaged. */
  protected abstract RowSource open(Path file, Request request) throws IOException;

  /** Makes a file, or throws {@link Unsupported}. The schema holds no variant. */
  protected abstract RowSink create(Path file, StructType schema, Codec codec) throws IOException;

  @Override
  public final void toParquet(
      InputSource input, InputFile file, Optional<List<String>> columns, Path parquet)
      throws IOException {
    Origin origin = input.origin();
    ReadOptions options = ReadOptions.of(input, InputFormat.PARQUET);
    Map<String, String> notes = new HashMap<>();
    Request request =
        new Request(
            columns.or(() -> options.schema().map(StructType::names)),
            columns.isEmpty() && !options.nullIfColumnMissing(),
            (column, time) ->
                notes.computeIfAbsent(
                    ParquetFooter.CUT_NANOSECONDS + column, first -> time.toString()));
    // A file that the system does not let us read is not a damaged one.
    Files.newByteChannel(file.path()).close();
    try (RowSource source = reading(origin, file, () -> open(file.path(), request));
        RowSink sink = new RowWriter(parquet, source.schema(), notes);
        ReadAhead<@Nullable Object[], IOException> rows = new ReadAhead<>(source::read)) {
      while (columns.isPresent() && reading(origin, file, () -> copyOne(rows.next(), sink))) {
        run.checkCancelled();
      }
    } catch (ScratchFailure failure) {
      throw InputProblems.cannotCopy(origin, file, failure.cause);
    } catch (IOException failure) {
      throw InputProblems.cannotCopy(origin, file, failure);
    }
  }

  private static boolean copyOne(@Nullable Object @Nullable [] row, RowSink sink) {
    try {
      if (row != null) {
        sink.write(row);
      }
    } catch (IOException failure) {
      throw new ScratchFailure(failure);
    }
    return row != null;
  }

  private static final class ScratchFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private final IOException cause;

    ScratchFailure(IOException cause) {
      this.cause = cause;
    }
  }

  private interface Step<T> {
    T run() throws IOException;
  }

  /** The libraries meet damage with exceptions of every kind. */
  private <T> T reading(Origin origin, InputFile file, Step<T> step) {
    try {
      return step.run();
    } catch (TeckelException | ScratchFailure worded) {
      throw worded;
    } catch (Unsupported refusal) {
      throw InputProblems.failed(
          origin,
          ErrorCode.UNSUPPORTED,
          "cannot read `" + file.display() + "`: " + refusal.getMessage(),
          refusal.remedy());
    } catch (BadValue bad) {
      throw TeckelException.failed(
          InputProblems.badFile(origin, file.display(), String.valueOf(bad.getMessage())));
    } catch (IOException | RuntimeException damage) {
      run.checkCancelled();
      throw TeckelException.failed(
          InputProblems.badFile(
                  origin, file.display(), "it is not an " + title + " file, or is damaged")
              .withNote(Objects.toString(damage.getMessage(), damage.toString())),
          damage);
    }
  }

  @Override
  public final void fromParquet(
      Origin origin, Path parquet, StructType schema, Codec codec, Path file) throws IOException {
    String subject = "output `" + origin.asset() + "` cannot be written as " + title + ": ";
    try (RowSource source = new RowReader(parquet)) {
      schema.fields().forEach(column -> refuseVariants(column.name(), column.type()));
      try (RowSink sink = create(file, source.schema(), codec);
          ReadAhead<@Nullable Object[], IOException> rows = new ReadAhead<>(source::read)) {
        for (Object[] row = rows.next(); row != null; row = rows.next()) {
          sink.write(row);
          run.checkCancelled();
        }
      }
    } catch (Unsupported refusal) {
      throw TeckelException.failed(
          Diagnostic.error(ErrorCode.UNSUPPORTED, subject + refusal.getMessage())
              .at(origin)
              .withHelp(refusal.remedy()));
    } catch (BadValue bad) {
      throw TeckelException.failed(
          Diagnostic.error(ErrorCode.DATA, subject + bad.getMessage()).at(origin));
    }
  }

  private void refuseVariants(String column, DataType type) {
    if (type == SimpleType.VARIANT) {
      throw Unsupported.inOutput(column, "a variant", title, "make a string of it with `to_json`");
    }
    (type instanceof MapType map ? List.of(map.value()) : TypeTrees.parts(type))
        .forEach(part -> refuseVariants(column, part));
  }
}
