package dev.teckel.internal.rest;

import dev.teckel.internal.common.Decoding;
import dev.teckel.internal.common.Limits;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.runtime.json.JsonTree;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;

/**
 * One answer of a service. Its records are copied as they are read, and its other values are kept
 * by their paths, as are those of the last record under {@code RECORDS[-1]}.
 */
final class JsonPage {
  static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Limits.FIELD_BYTES).build())
          .rootValueSeparator("")
          .build();

  /** Paging needs a few. A page may hold any number beside its records. */
  private static final int MOST_KEPT = 10_000;

  private final String recordsPath;
  private final String last;
  private final boolean takesObject;
  private final JsonGenerator out;
  private final Map<String, String> values = new LinkedHashMap<>();
  private final Map<String, String> ofLastRecord = new HashMap<>();
  private final Set<String> arrays = new LinkedHashSet<>();
  private long count;
  private boolean found;
  private boolean isNull;

  /** The page is not as the options say. The message completes "it …". */
  static final class Unexpected extends Exception {
    private static final long serialVersionUID = 1L;
    final String help;

    Unexpected(String message, String help) {
      super(message);
      this.help = help;
    }
  }

  /**
   * @param out gets each record as a line
   */
  JsonPage(Path file, RestOptions options, JsonGenerator out) throws Unexpected, IOException {
    recordsPath = options.records().orElse("");
    last = recordsPath + "[-1].";
    takesObject = options.records().isPresent();
    this.out = out;
    try (InputStream bytes = Files.newInputStream(file);
        JsonParser in =
            JSON.createParser(
                ObjectReadContext.empty(), Decoding.reader(bytes, options.encoding()))) {
      if (in.nextToken() == null) {
        throw new Unexpected("is empty", "a page must be JSON, even one without records");
      }
      read(in, "");
      if (in.nextToken() != null) {
        throw new Unexpected("holds several JSON values", "read JSON lines with `format: json`");
      }
    } catch (StreamReadException | StreamConstraintsException malformed) {
      TokenStreamLocation at = malformed.getLocation();
      throw new Unexpected(
          "is not valid JSON"
              + (at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr()),
          "it may be cut short, or be a page for people, such as one to log in, or need an `encoding`");
    } catch (JacksonIOException failure) {
      if (failure.getCause() instanceof CharacterCodingException) {
        throw new Unexpected(
            "has bytes that are not text in its encoding",
            "if it is not UTF-8, give that, as in `encoding: windows-1252`");
      }
      throw failure.getCause();
    }
    Optional<PageSigns.Found> failure = count == 0 ? PageSigns.failure(values) : Optional.empty();
    if (failure.isPresent()) {
      throw new Unexpected(
          "tells of a failure, since %s is %s"
              .formatted(failure.get().place(), InputProblems.excerpt(failure.get().text())),
          "check the address, the login and the parameters; if the failure may pass, run again");
    }
    // Google's services leave an empty array out.
    boolean blank =
        takesObject
            && arrays.isEmpty()
            && values.values().stream().allMatch(text -> text.matches("0?"));
    if (!found && !blank) {
      throw new Unexpected(
          takesObject ? "has nothing at `" + recordsPath + "`" : "is no array of records",
          arrays.isEmpty()
              ? "it holds no array; `records: $` reads the page itself as one row"
              : "set `records` to the path of its rows; it has arrays at "
                  + InputProblems.list(List.copyOf(arrays)));
    }
  }

  private void read(JsonParser in, String path) throws Unexpected {
    JsonToken token = in.currentToken();
    if (path.equals(recordsPath) && (takesObject || token == JsonToken.START_ARRAY)) {
      readRecords(in);
    } else if (token == JsonToken.START_OBJECT) {
      for (String name = in.nextName(); name != null; name = in.nextName()) {
        in.nextToken();
        read(in, path.isEmpty() ? name : path + "." + name);
      }
    } else if (token == JsonToken.START_ARRAY) {
      if (!path.contains("[") && arrays.size() < MOST_KEPT) {
        arrays.add(path);
      }
      for (long i = 0; in.nextToken() != JsonToken.END_ARRAY; i++) {
        read(in, path + "[" + i + "]");
      }
    } else if (values.size() < MOST_KEPT
        || !path.contains("[")
        || path.equals("errors[0].message")) {
      values.put(path, text(in));
    }
  }

  private void readRecords(JsonParser in) throws Unexpected {
    found = true;
    isNull = in.currentToken() == JsonToken.VALUE_NULL;
    if (in.currentToken() == JsonToken.START_ARRAY) {
      while (in.nextToken() != JsonToken.END_ARRAY) {
        copyRecord(in);
      }
    } else if (!isNull) {
      copyRecord(in);
    }
  }

  /** Numbers keep their digits, which the reader of JSON judges. */
  private void copyRecord(JsonParser in) throws Unexpected {
    if (in.currentToken() != JsonToken.START_OBJECT) {
      throw new Unexpected(
          "has a record that is no object", "set `records` to the path of an array of objects");
    }
    count++;
    ofLastRecord.clear();
    out.writeStartObject();
    for (String name = in.nextName(); name != null; name = in.nextName()) {
      if (in.nextToken().isScalarValue()) {
        ofLastRecord.put(name, text(in));
      }
      JsonTree.copy(in, out.writeName(name));
    }
    out.writeEndObject().writeRaw('\n').flush();
  }

  private static String text(JsonParser in) {
    return in.currentToken() == JsonToken.VALUE_NULL ? "" : in.getString();
  }

  long count() {
    return count;
  }

  /** Whether it has null in place of its records. */
  boolean isNull() {
    return isNull;
  }

  /** Nothing for null and for empty text. */
  Optional<String> value(String path) {
    return Optional.ofNullable(
            path.startsWith(last)
                ? ofLastRecord.get(path.substring(last.length()))
                : values.get(path))
        .filter(text -> !text.isEmpty());
  }

  boolean lastRecordLacks(String path) {
    return count > 0
        && path.contains("[-1]")
        && !(path.startsWith(last) && ofLastRecord.containsKey(path.substring(last.length())));
  }

  Map<String, String> values() {
    return values;
  }
}
