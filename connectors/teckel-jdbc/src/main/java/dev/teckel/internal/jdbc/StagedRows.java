package dev.teckel.internal.jdbc;

import dev.teckel.model.type.SimpleType;
import java.io.Closeable;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;

/** Reads back the JSON lines that the engine wrote, one row at a time. */
final class StagedRows implements Closeable {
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

  StagedRows(Load load) throws IOException {
    this.load = load;
    parser = JSON.createParser(ObjectReadContext.empty(), Files.newInputStream(load.file()));
  }

  /**
   * The text of each value of the next row, or null after the last. Binary is Base64, and a nested
   * value or a variant is its JSON.
   */
  @Nullable String @Nullable [] next() throws SQLException {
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
                ? json(parser)
                : parser.getString();
      }
    }
    for (Rounding rounding : load.roundings()) {
      rounding.check(row);
    }
    return row;
  }

  /** The elements of an array, as {@link #next} would give them. */
  static List<@Nullable String> elements(String array) {
    List<@Nullable String> elements = new ArrayList<>();
    try (JsonParser items = JSON.createParser(ObjectReadContext.empty(), array)) {
      items.nextToken();
      for (JsonToken token = items.nextToken();
          token != JsonToken.END_ARRAY;
          token = items.nextToken()) {
        elements.add(
            token == JsonToken.VALUE_NULL
                ? null
                : token.isStructStart() ? json(items) : items.getString());
      }
    }
    return elements;
  }

  /** Numbers keep their very digits. */
  private static String json(JsonParser value) {
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
      int depth = 0;
      do {
        JsonToken token = value.currentToken();
        if (token.isNumeric()) {
          copy.writeNumber(value.getString());
        } else {
          copy.copyCurrentEvent(value);
        }
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
      } while (depth > 0 && value.nextToken() != null);
    }
    return text.toString();
  }

  @Override
  public void close() {
    parser.close();
  }
}
