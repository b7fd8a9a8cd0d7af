package dev.teckel.internal.parser.input;

import dev.teckel.internal.common.Decoding;
import dev.teckel.internal.common.Limits;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The text of one YAML file.
 *
 * @param name what messages call the file
 */
public record Document(String name, String text) {
  /**
   * Decodes a file that is UTF-8, or what its byte order mark says.
   *
   * @throws TeckelException if it is too large, or in another encoding
   */
  public static Document read(String name, byte[] bytes) {
    if (bytes.length > Limits.DOCUMENT_BYTES) {
      throw TeckelException.invalid(tooLarge(name));
    }
    Charset charset = Decoding.marked(bytes).orElse(StandardCharsets.UTF_8);
    CharsetDecoder decoder = charset.newDecoder();
    CharBuffer text = CharBuffer.allocate(bytes.length);
    boolean malformed = decoder.decode(ByteBuffer.wrap(bytes), text, true).isError();
    String decoded = text.flip().toString();
    // UTF-16 without a mark passes for UTF-8 with zeros, which YAML never holds.
    int zero = decoded.indexOf(0);
    if (malformed || zero >= 0) {
      decoded = zero < 0 ? decoded : decoded.substring(0, zero);
      int line = (int) decoded.chars().filter(c -> c == '\n').count() + 1;
      int column = decoded.length() - decoded.lastIndexOf('\n');
      throw TeckelException.invalid(
          Diagnostic.error(ErrorCode.SYNTAX, "`" + name + "` is not " + charset.name() + " text")
              .at(new Span(name, line, column, 1, ""))
              .withHelp("save the file with the encoding UTF-8"));
    }
    return new Document(name, decoded);
  }

  /** As for bytes. No more is read than the limit allows. */
  public static Document read(String name, InputStream in) throws IOException {
    return read(name, in.readNBytes(Limits.DOCUMENT_BYTES + 1));
  }

  public static Document read(String name, Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return read(name, in);
    }
  }

  public static Diagnostic tooLarge(String name) {
    return Diagnostic.error(
        ErrorCode.LIMIT,
        "`"
            + name
            + "` is larger than "
            + (Limits.DOCUMENT_BYTES >> 20)
            + " MiB, the limit for a document");
  }
}
