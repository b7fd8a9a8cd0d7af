package dev.teckel.internal.common;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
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

  /** The same for a stream. Bad bytes are a {@link CharacterCodingException} when they are read. */
  public static Reader reader(InputStream stream, Charset unmarked) throws IOException {
    PushbackInputStream bytes = new PushbackInputStream(stream, Integer.BYTES);
    byte[] head = bytes.readNBytes(Integer.BYTES);
    Optional<Charset> marked = marked(head);
    int start = marked.map(charset -> MARK.getBytes(charset).length).orElse(0);
    bytes.unread(head, start, head.length - start);
    return new InputStreamReader(bytes, marked.orElse(unmarked).newDecoder());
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
