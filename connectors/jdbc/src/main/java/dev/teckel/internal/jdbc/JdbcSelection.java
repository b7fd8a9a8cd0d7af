package dev.teckel.internal.jdbc;

import dev.teckel.internal.connector.TableInput;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.model.type.DataType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The columns to fetch. In the exchange file they are named {@code c0}, {@code c1} and so on.
 *
 * @param from what follows {@code FROM}
 * @param display the table as messages show it
 */
record JdbcSelection(
    String from, String display, List<SqlColumn> columns, List<DataType> types, int fetchSize) {
  /** A file of these columns, for the engine to check and read. */
  TableInput.Fetched inJsonLines(Path file) throws IOException {
    Map<String, String> options = new LinkedHashMap<>();
    options.put("encoding", "UTF-8");
    options.put("compression", "none");
    options.put(
        "schema",
        IntStream.range(0, types.size())
            .mapToObj(i -> "c" + i + " " + types.get(i))
            .collect(Collectors.joining(", ")));
    long size = Files.size(file);
    return new TableInput.Fetched(
        "json",
        options,
        size == 0 ? List.of() : List.of(new InputFile(file, display, size, List.of())));
  }
}
