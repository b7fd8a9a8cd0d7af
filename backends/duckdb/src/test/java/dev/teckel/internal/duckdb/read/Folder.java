package dev.teckel.internal.duckdb.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.teckel.internal.duckdb.engine.Database;
import dev.teckel.internal.duckdb.engine.SqlQuoting;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.ReadContext;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A folder of files, read through a real DuckDB. */
final class Folder {
  static final Database DATABASE =
      new Database(Path.of("target", "spill"), OptionalLong.empty(), OptionalInt.of(2));

  final Path base;
  final List<String> said = Collections.synchronizedList(new ArrayList<>());
  int threads = 1;
  long chunkBytes = ReadContext.CHUNK_BYTES;
  boolean dryRun;
  boolean cancelled;
  List<Path> roots = List.of();

  Folder(Path base) {
    this.base = base;
  }

  Path write(String name, String text) {
    return write(name, text.getBytes(StandardCharsets.UTF_8));
  }

  Path write(String name, byte[] bytes) {
    try {
      return Files.write(made(name), bytes);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  Path parquet(String name, String query) throws SQLException, IOException {
    DATABASE.execute(
        "COPY ("
            + query
            + ") TO "
            + SqlQuoting.string(made(name).toString())
            + " (FORMAT parquet)");
    return base.resolve(name);
  }

  private Path made(String name) throws IOException {
    Files.createDirectories(base.resolve(name).getParent());
    return base.resolve(name);
  }

  Path scratch() {
    return base.resolve(".scratch");
  }

  DuckDbInputs inputs() {
    return new DuckDbInputs(DATABASE, context());
  }

  ReadContext context() {
    Supplier<Path> scratch =
        () -> {
          scratch().toFile().mkdirs();
          return scratch();
        };
    return new ReadContext(
        new Workspace(base, roots),
        scratch,
        threads,
        chunkBytes,
        dryRun,
        () -> cancelled,
        diagnostic -> said.add(diagnostic.render()));
  }

  /** Opens a path, with options given as {@code name=value}. */
  Dataset open(String format, String path, String... options) {
    Map<String, String> values = new LinkedHashMap<>();
    for (String option : options) {
      values.put(
          option.substring(0, option.indexOf('=')), option.substring(option.indexOf('=') + 1));
    }
    InputSource input =
        new InputSource(new Origin("t", Span.NONE), format, base.resolve(path).toString(), values);
    return inputs().open(input, InputFiles.list(input, new Workspace(base, roots)));
  }

  /** The schema, and then each row with {@code |} between its values. */
  List<String> read(String format, String path, String... options) throws SQLException {
    Dataset dataset = open(format, path, options);
    List<String> lines = new ArrayList<>(List.of(dataset.schema().toString()));
    rows(dataset)
        .forEach(
            row -> lines.add(row.stream().map(String::valueOf).collect(Collectors.joining("|"))));
    return lines;
  }

  String failure(String format, String path, String... options) {
    TeckelException failure =
        catchThrowableOfType(TeckelException.class, () -> open(format, path, options));
    assertThat(failure).as("the failure to open " + path).isNotNull();
    return failure.getMessage();
  }

  static String selectAll(Dataset dataset, boolean ordinal) {
    return DuckDbInputs.select(
        dataset, IntStream.range(0, dataset.schema().fields().size()).boxed().toList(), ordinal);
  }

  static List<List<String>> rows(Dataset dataset) throws SQLException {
    List<List<String>> rows = query(selectAll(dataset, false));
    assertThat(
            dataset.groups().stream()
                .flatMap(group -> group.files().stream())
                .mapToLong(DataFile::rows)
                .sum())
        .as("the rows that the check counted")
        .isEqualTo(rows.size());
    return rows;
  }

  /** The result of a query, as DuckDB casts it to text. */
  static List<List<String>> query(String sql) throws SQLException {
    return DATABASE.query(
        "SELECT CAST(COLUMNS(*) AS VARCHAR) FROM (" + sql + ")",
        result -> {
          List<List<String>> rows = new ArrayList<>();
          int width = result.getMetaData().getColumnCount();
          while (result.next()) {
            List<String> row = new ArrayList<>();
            for (int i = 1; i <= width; i++) {
              row.add(result.getString(i));
            }
            rows.add(row);
          }
          return rows;
        });
  }

  /** The types of a query's columns. */
  static List<String> types(String sql) throws SQLException {
    return query("SELECT column_type FROM (DESCRIBE " + sql + ")").stream()
        .map(row -> row.get(0))
        .toList();
  }

  static void assertPhysicalTypes(Dataset dataset) throws SQLException {
    String expected =
        dataset.schema().fields().stream()
            .map(field -> DuckDbConversions.nullOf(field.type()))
            .collect(Collectors.joining(", ", "SELECT ", ""));
    assertThat(types(selectAll(dataset, false))).isEqualTo(types(expected));
  }
}
