package dev.teckel.internal.jdbc.dialect;

import dev.teckel.internal.runtime.json.JsonTree;
import dev.teckel.model.type.SimpleType;
import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;

/** Reads back the JSON lines that the engine wrote, one row at a time, and checks each. */
public final class StagedRows implements Closeable {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private final Load load;
  private final JsonParser parser;

  public StagedRows(Load load) throws IOException {
    this.load = load;
    parser = JSON.createParser(ObjectReadContext.empty(), Files.newInputStream(load.file()));
  }

  /**
   * The text of each value of the next row, or null after the last. Binary is Base64, and a nested
   * value or a variant is its JSON.
   */
  public @Nullable String @Nullable [] next() throws SQLException {
    if (parser.nextToken() == null) {
      return null;
    }
    load.checkCancelled().run();
    @Nullable String[] row = new String[load.types().size()];
    for (int i = 0; parser.nextName() != null; i++) {
      JsonToken token = parser.nextToken();
      if (token != JsonToken.VALUE_NULL) {
        row[i] =
            token.isStructStart() || load.types().get(i) == SimpleType.VARIANT
                ? JsonTree.textAt(parser)
                : parser.getString();
      }
    }
    for (ColumnCheck check : load.checks()) {
      check.check(row[check.position()]);
    }
    return row;
  }

  /** Checks rows that the engine wrote as CSV, where only an empty text is quoted for being so. */
  public static void checkCsv(Load load) throws SQLException, IOException {
    @Nullable String[] row = new String[load.types().size()];
    boolean[] wanted = new boolean[row.length];
    load.checks().forEach(check -> wanted[check.position()] = true);
    StringBuilder field = new StringBuilder();
    char[] buffer = new char[1 << 16];
    int column = 0;
    int quotes = 0;
    try (Reader text = Files.newBufferedReader(load.file())) {
      for (int count = text.read(buffer); count > 0; count = text.read(buffer)) {
        load.checkCancelled().run();
        for (int i = 0; i < count; i++) {
          char next = buffer[i];
          if (quotes % 2 == 0 && (next == ',' || next == '\n')) {
            row[column] = field.isEmpty() && quotes == 0 ? null : field.toString();
            field.setLength(0);
            quotes = 0;
            column = (column + 1) % row.length;
            for (int c = 0; column == 0 && c < load.checks().size(); c++) {
              ColumnCheck check = load.checks().get(c);
              check.check(row[check.position()]);
            }
          } else if ((next != '"' || (++quotes > 1 && quotes % 2 == 1)) && wanted[column]) {
            field.append(next);
          }
        }
      }
    }
  }

  /** The elements of an array, as {@link #next} would give them. */
  public static List<@Nullable String> elements(String array) {
    List<@Nullable String> elements = new ArrayList<>();
    try (JsonParser items = JSON.createParser(ObjectReadContext.empty(), array)) {
      items.nextToken();
      for (JsonToken token = items.nextToken();
          token != JsonToken.END_ARRAY;
          token = items.nextToken()) {
        elements.add(
            token == JsonToken.VALUE_NULL
                ? null
                : token.isStructStart() ? JsonTree.textAt(items) : items.getString());
      }
    }
    return elements;
  }

  @Override
  public void close() {
    parser.close();
  }
}
