package dev.teckel.internal.common;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Turns bytes into text. No encoding is guessed, and no character is replaced. */
public final class Decoding {
  private static final String MARK = "\uFEFF";

  /** The mark of UTF-32LE starts with that of UTF-16LE, so it comes first. */
  private static final List<String> MARKED =
      List.of("UTF-8", "UTF-32LE", "UTF-32BE", "UTF-16LE", "UTF-16BE");

  private Decoding() {}

  /** The encoding that a byte order mark at the start of some bytes names. */
  public static Optional<Charset> marked(byte[] bytes) {
    for (String name : MARKED) {
      Charset charset = Charset.forName(name);
      byte[] mark = MARK.getBytes(charset);
      if (Arrays.equals(bytes, 0, Math.min(bytes.length, mark.length), mark, 0, mark.length)) {
        return Optional.of(charset);
      }
    }
    return Optional.empty();
  }

  /** The text after any byte order mark, which overrules {@code unmarked}. */
  public static String text(byte[] bytes, Charset unmarked) throws CharacterCodingException {
    String text =
        marked(bytes).orElse(unmarked).newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    return text.startsWith(MARK) ? text.substring(1) : text;
  }

  /** Whether bytes are UTF-8. */
  public static boolean isUtf8(byte[] bytes) {
    for (byte next : bytes) {
      if (next < 0) {
        return !StandardCharsets.UTF_8
            .newDecoder()
            .decode(ByteBuffer.wrap(bytes), CharBuffer.allocate(bytes.length), true)
            .isError();
      }
    }
    return true;
  }
}
