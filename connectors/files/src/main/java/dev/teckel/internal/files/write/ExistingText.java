package dev.teckel.internal.files.write;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.files.read.Compression;
import dev.teckel.internal.files.read.text.Unpacking;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;

/**
 * A CSV or JSON file that rows are added to, or beside.
 *
 * @param columns the fields of the first CSV record, or the keys of all JSON objects; none if the
 *     file is blank
 * @param encoding that of the options, with the byte order of the file
 * @param lineEnd how the first record ends, if it does
 * @param endsLine whether the last line is ended
 */
public record ExistingText(
    List<String> columns, Charset encoding, Optional<String> lineEnd, boolean endsLine) {
  public ExistingText {
    columns = List.copyOf(columns);
  }

  /** A file that is not what the output writes, so that adding to it would spoil it. */
  public static final class Mismatch extends IOException {
    private static final long serialVersionUID = 1L;

    Mismatch(String reason, @Nullable Throwable cause) {
      super(reason, cause);
    }
  }

  /** Reads a whole file, which also shows that it is intact and in the output's encoding. */
  public static ExistingText of(Path file, WriteOptions options) throws IOException {
    Compression codec = options.codecOf(file).forReading();
    try {
      Charset encoding = withByteOrder(file, codec, options.text().encoding());
      try (LineEnds ends =
              new LineEnds(
                  new InputStreamReader(Unpacking.open(file, codec, 0), encoding.newDecoder()));
          BufferedReader text = new BufferedReader(ends)) {
        ExistingRecord.skip(text, '\uFEFF');
        if (options.format() == OutputFormat.JSON) {
          List<String> keys = jsonKeys(text, options.isFolder());
          return new ExistingText(
              keys, encoding, Optional.of(ends.sawCrLf ? "\r\n" : "\n"), ends.endsLine);
        }
        ExistingRecord first;
        Optional<String> lineEnd = Optional.empty();
        do {
          first = ExistingRecord.read(text, options.csv(), "its first record");
          lineEnd = first.end().isEmpty() ? lineEnd : Optional.of(first.end());
        } while (first.text().isEmpty() && !first.end().isEmpty());
        text.transferTo(Writer.nullWriter());
        return new ExistingText(first.fields(), encoding, lineEnd, ends.endsLine);
      }
    } catch (CharacterCodingException undecodable) {
      throw notEncodedAs(options, undecodable);
    } catch (ZipException | EOFException corrupt) {
      throw new Mismatch("it is not a whole " + codec + " file", corrupt);
    } catch (JacksonException invalid) {
      throw invalid.getCause() instanceof CharacterCodingException
          ? notEncodedAs(options, invalid)
          : new Mismatch("it is not valid JSON", invalid);
    }
  }

  /** Whether a part holds no more than a header. */
  public static boolean hasNoRows(Path file, WriteOptions options) throws IOException {
    InputStream bytes = Unpacking.open(file, options.codecOf(file).forReading(), 0);
    try (BufferedReader text =
        new BufferedReader(new InputStreamReader(bytes, options.text().encoding()))) {
      return text.lines().skip(options.csv().header() ? 1 : 0).findFirst().isEmpty();
    }
  }

  private static Mismatch notEncodedAs(WriteOptions options, Exception cause) {
    return new Mismatch(
        "it is not text in " + options.text().encoding() + ", the output's `encoding`", cause);
  }

  /**
   * Writes this file and then the added rows to a new file. Gzip allows one stream to follow
   * another.
   */
  public void concatenate(Path file, Path added, WriteOptions options, Path result)
      throws IOException {
    Files.copy(file, result);
    if (!endsLine) {
      try (OutputStream end =
          options.codec().compress(Files.newOutputStream(result, StandardOpenOption.APPEND))) {
        end.write(lineEnd.orElse(options.text().lineEnd()).getBytes(encoding));
      }
    }
    try (OutputStream end = Files.newOutputStream(result, StandardOpenOption.APPEND)) {
      Files.copy(added, end);
    }
  }

  private static Charset withByteOrder(Path file, Compression codec, Charset encoding)
      throws IOException {
    if (!encoding.equals(StandardCharsets.UTF_16)) {
      return encoding;
    }
    try (InputStream bytes = Unpacking.open(file, codec, 0)) {
      return bytes.read() == 0xFF ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_16BE;
    }
  }

  /** The keys in order of first appearance. A file that stays as it is may also be one array. */
  private static List<String> jsonKeys(Reader text, boolean anyLayout) throws Mismatch {
    JsonFactory factory =
        JsonFactory.builder()
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .streamReadConstraints(
                StreamReadConstraints.builder().maxStringLength(Limits.FIELD_BYTES).build())
            .build();
    Set<String> keys = new LinkedHashSet<>();
    try (JsonParser json = factory.createParser(ObjectReadContext.empty(), text)) {
      for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
        int line = json.currentTokenLocation().getLineNr();
        boolean isObject = token == JsonToken.START_OBJECT;
        while (isObject && json.nextToken() == JsonToken.PROPERTY_NAME) {
          keys.add(json.currentName());
          json.nextToken();
          json.skipChildren();
        }
        if (!anyLayout && (!isObject || json.currentTokenLocation().getLineNr() != line)) {
          throw new Mismatch("it is not one JSON object a line", null);
        }
      }
    }
    return List.copyOf(keys);
  }

  /** Notes how lines end as text passes through. */
  private static final class LineEnds extends FilterReader {
    private boolean sawCrLf;
    private boolean endsLine = true;

    LineEnds(Reader text) {
      super(text);
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      int count = super.read(buffer, offset, length);
      if (count > 0) {
        int last = offset + count - 1;
        endsLine = buffer[last] == '\n' || buffer[last] == '\r';
        for (int i = offset; i < last && !sawCrLf; i++) {
          sawCrLf = buffer[i] == '\r' && buffer[i + 1] == '\n';
        }
      }
      return count;
    }
  }
}
