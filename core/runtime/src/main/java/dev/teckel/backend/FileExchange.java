package dev.teckel.backend;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.runtime.run.Failures;
import dev.teckel.internal.runtime.run.Scratch;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.metadata.AssetMetadata;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.Rows;
import dev.teckel.model.type.SimpleType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * Fetches rows from a backend that can only write them: as JSON lines, to a scratch file. Types are
 * inferred from the values, so whole numbers are {@code long} and dates are {@code string}.
 */
final class FileExchange {
  /** The rows that types are inferred from, however few are wanted. */
  private static final int TYPE_SAMPLE = 1000;

  private static final Origin ORIGIN = new Origin("fetched", Span.NONE);
  private static final JsonFactory JSON = new JsonFactory();

  private FileExchange() {}

  static <F> Rows fetch(Backend<F> backend, F frame, int limit) {
    F first =
        new NamedFrame<>(backend, ORIGIN, ORIGIN.asset(), frame)
            .limit(Math.max(limit, TYPE_SAMPLE))
            .frame();
    try (Scratch scratch = Scratch.in(System.getenv())) {
      List<Map<String, @Nullable Object>> rows = new ArrayList<>();
      for (String line : written(backend, first, scratch.path(), "json", Map.of())) {
        rows.add(parse(line));
      }
      Map<String, DataType> types = new LinkedHashMap<>();
      rows.forEach(
          row ->
              row.forEach((name, value) -> types.merge(name, typeOf(value), FileExchange::wider)));
      if (rows.isEmpty()) {
        // JSON says nothing of the columns of no rows, but a header does.
        for (String header :
            written(backend, first, scratch.path(), "csv", Map.of("header", "true"))) {
          Stream.of(header.split(",(?=(?:[^\"]*\"[^\"]*\")*[^\"]*$)", -1))
              .forEach(
                  name ->
                      types.put(
                          name.replaceAll("^\"|\"$", "").replace("\"\"", "\""), SimpleType.NULL));
        }
      }
      return table(types, rows.subList(0, Math.min(limit, rows.size())));
    } catch (IOException | JacksonException e) {
      throw TeckelException.failed(
          Diagnostic.error(
                  ErrorCode.BACKEND,
                  "backend `"
                      + backend.name()
                      + "` wrote rows that cannot be read back: "
                      + Failures.reason(e))
              .withHelp("make `writeOutput` write one JSON object to a line, or override `fetch`"),
          e);
    }
  }

  private static <F> List<String> written(
      Backend<F> backend, F frame, Path folder, String format, Map<String, String> options)
      throws IOException {
    Path file = folder.resolve("rows." + format);
    backend.writeOutput(
        frame,
        new OutputSource(
            ORIGIN, format, file.toString(), WriteMode.ERROR, options, AssetMetadata.NONE));
    return Files.readAllLines(file).stream().filter(line -> !line.isBlank()).toList();
  }

  private static Map<String, @Nullable Object> parse(String line) throws IOException {
    Map<String, @Nullable Object> row = new LinkedHashMap<>();
    try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), line)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new IOException("a line is not an object");
      }
      for (String name = parser.nextName(); name != null; name = parser.nextName()) {
        row.put(name, nextValue(parser, line));
      }
    }
    return row;
  }

  private static @Nullable Object nextValue(JsonParser parser, String line) {
    return switch (parser.nextToken()) {
      case VALUE_NULL -> null;
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case VALUE_NUMBER_INT ->
          parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
              ? (Object) parser.getDoubleValue()
              : (Object) parser.getLongValue();
      case VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
      case START_ARRAY, START_OBJECT -> {
        int start = (int) parser.currentTokenLocation().getCharOffset();
        parser.skipChildren();
        yield line.substring(start, (int) parser.currentLocation().getCharOffset());
      }
      default -> parser.getString();
    };
  }

  private static DataType typeOf(@Nullable Object value) {
    if (value instanceof Number) {
      return value instanceof Long ? SimpleType.LONG : SimpleType.DOUBLE;
    }
    if (value instanceof Boolean) {
      return SimpleType.BOOLEAN;
    }
    return value == null ? SimpleType.NULL : SimpleType.STRING;
  }

  private static DataType wider(DataType first, DataType second) {
    if (first == SimpleType.NULL || first.equals(second)) {
      return second;
    }
    if (second == SimpleType.NULL) {
      return first;
    }
    return first.isNumeric() && second.isNumeric() ? SimpleType.DOUBLE : SimpleType.STRING;
  }

  private static Rows table(Map<String, DataType> types, List<Map<String, @Nullable Object>> rows) {

    List<List<@Nullable Object>> values = new ArrayList<>();
    for (Map<String, @Nullable Object> row : rows) {
      List<@Nullable Object> cells = new ArrayList<>();
      types.forEach((name, type) -> cells.add(conform(row.get(name), type)));
      values.add(cells);
    }
    return new Rows(TypeTrees.structOf(types), values);
  }

  private static @Nullable Object conform(@Nullable Object value, DataType type) {
    if (value instanceof Long whole && type == SimpleType.DOUBLE) {
      return whole.doubleValue();
    }
    return value != null && type == SimpleType.STRING ? value.toString() : value;
  }
}
