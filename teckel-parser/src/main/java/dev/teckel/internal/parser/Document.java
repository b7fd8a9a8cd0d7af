package dev.teckel.internal.parser;

import dev.teckel.internal.common.Limits;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;

/**
 * The text of one YAML file.
 *
 * @param name what messages call the file
 */
public record Document(String name, String text) {
  /**
   * Decodes a file that is UTF-8, UTF-16 or UTF-32, with or without a byte order mark.
   *
   * @throws TeckelException if it is too large, or in another encoding
   */
  public static Document read(String name, byte[] bytes) {
    if (bytes.length > Limits.DOCUMENT_BYTES) {
      throw TeckelException.invalid(tooLarge(name));
    }
    Charset charset = charsetOf(bytes);
    CharsetDecoder decoder = charset.newDecoder();
    CharBuffer text = CharBuffer.allocate(bytes.length);
    boolean malformed = decoder.decode(ByteBuffer.wrap(bytes), text, true).isError();
    String decoded = text.flip().toString();
    if (malformed) {
      int line = (int) decoded.chars().filter(c -> c == '\n').count() + 1;
      int column = decoded.length() - decoded.lastIndexOf('\n');
      throw TeckelException.invalid(
          Diagnostic.error(ErrorCode.SYNTAX, "`" + name + "` is not valid " + charset.name())
              .at(new Span(name, line, column, 1, ""))
              .withHelp("save the file with the encoding UTF-8"));
    }
    return new Document(name, decoded);
  }

  static Diagnostic tooLarge(String name) {
    return Diagnostic.error(
        ErrorCode.LIMIT,
        "`"
            + name
            + "` is larger than "
            + (Limits.DOCUMENT_BYTES >> 20)
            + " MiB, the limit for a document");
  }

  /** A document starts with a mark or with ASCII, so its first bytes tell (YAML 1.2, §5.2). */
  private static Charset charsetOf(byte[] bytes) {
    if (bytes.length >= 4 && bytes[0] == 0 && bytes[1] == 0) {
      return Charset.forName("UTF-32BE");
    }
    if (bytes.length >= 4 && bytes[2] == 0 && bytes[3] == 0) {
      return Charset.forName("UTF-32LE");
    }
    if (bytes.length >= 2
        && (bytes[0] == 0 || (bytes[0] == (byte) 0xFE && bytes[1] == (byte) 0xFF))) {
      return StandardCharsets.UTF_16BE;
    }
    if (bytes.length >= 2
        && (bytes[1] == 0 || (bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE))) {
      return StandardCharsets.UTF_16LE;
    }
    return StandardCharsets.UTF_8;
  }
}
