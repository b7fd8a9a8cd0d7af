package dev.teckel.internal.duckdb.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.duckdb.engine.Database;
import dev.teckel.internal.duckdb.read.DuckDbInputs;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.metadata.AssetMetadata;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.StructType;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Any table that a format can hold is the same after writing, at once or in pieces, and reading.
 */
class RoundTripTest {
  private static final Origin ORIGIN = new Origin("t", Span.NONE);
  private static final List<Map<String, String>> CSV_OPTIONS =
      List.of(
          Map.of("sep", ","),
          Map.of("sep", ";", "nullValue", "NA"),
          Map.of("sep", "\t", "compression", "gzip"),
          Map.of("sep", "|", "quote", "'", "escape", "\\"));

  private static Database database;

  @TempDir Path folder;

  @BeforeAll
  static void start(@TempDir Path spill) {
    database = new Database(spill, OptionalLong.empty(), OptionalInt.empty());
  }

  @AfterAll
  static void stop() {
    database.close();
  }

  static IntStream seeds() {
    return IntStream.range(0, 40);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void csv(int seed) throws SQLException {
    RandomTables tables = new RandomTables(new Random(seed));
    Map<String, String> options = new HashMap<>(CSV_OPTIONS.get(seed % CSV_OPTIONS.size()));
    options.put("header", Boolean.toString(seed % 3 > 0));
    survives("csv", tables, tables.struct(0), options);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void json(int seed) throws SQLException {
    RandomTables tables = new RandomTables(new Random(seed));
    survives(
        "json",
        tables,
        tables.struct(2),
        Map.of("compression", tables.pick(List.of("none", "gzip", "zstd"))));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void parquet(int seed) throws SQLException {
    RandomTables tables = new RandomTables(new Random(seed));
    survives("parquet", tables, tables.struct(2), Map.of());
  }

  private void survives(
      String format, RandomTables tables, StructType schema, Map<String, String> options)
      throws SQLException {
    RunContext context = new RunContext(folder);
    String query = tables.rows(schema);
    String path = folder.resolve("out").toString();
    DuckDbOutputs outputs = new DuckDbOutputs(database, context);
    OutputSource output =
        new OutputSource(ORIGIN, format, path, WriteMode.ERROR, options, AssetMetadata.NONE);
    int later = tables.pick(List.of(0, 0, 1, 3));
    FilePieces file = new FilePieces(later + 1);
    outputs.write(query, schema, output, DuckDbOutputs.Holding.USUAL, file);
    List<String> written = new ArrayList<>(rows(query));
    for (int pieces = later; pieces > 0; pieces--) {
      String more = "FROM (" + tables.rows(schema) + ") WHERE " + (pieces != 2);
      outputs.write(more, schema, output, DuckDbOutputs.Holding.USUAL, file);
      written.addAll(rows(more));
    }

    Map<String, String> reading = new HashMap<>(options);
    if (!format.equals("parquet")) {
      reading.put("schema", fields(schema, " "));
    }
    InputSource input = new InputSource(ORIGIN, format, path, reading);
    Dataset read =
        new DuckDbInputs(database, context)
            .open(input, InputFiles.list(input, new Workspace(folder, List.of())));
    assertThat(read.schema()).isEqualTo(schema);
    assertThat(
            rows(
                DuckDbInputs.select(
                    read, IntStream.range(0, schema.fields().size()).boxed().toList(), false)))
        .as("%s", schema)
        .isEqualTo(written);
  }

  private static String fields(StructType struct, String beforeType) {
    return struct.fields().stream()
        .map(field -> "`" + field.name() + "`" + beforeType + declared(field.type()))
        .collect(Collectors.joining(", "));
  }

  private static String declared(DataType type) {
    if (type instanceof ArrayType array) {
      return "array<" + declared(array.element()) + ">";
    }
    if (type instanceof MapType map) {
      return "map<" + map.key() + ", " + declared(map.value()) + ">";
    }
    return type instanceof StructType struct
        ? "struct<" + fields(struct, ": ") + ">"
        : type.toString();
  }

  /** Each row in DuckDB's own spelling, which tells NULL from any string. */
  private static List<String> rows(String query) throws SQLException {
    return database.query(
        "SELECT CAST(row(*COLUMNS(*)) AS VARCHAR) FROM (" + query + ")",
        result -> {
          List<String> rows = new ArrayList<>();
          while (result.next()) {
            rows.add(result.getString(1));
          }
          return rows;
        });
  }
}
