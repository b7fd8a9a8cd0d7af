package dev.teckel.internal.files.path;

import java.io.ByteArrayOutputStream;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;

/** The {@code %20} escapes of URIs and of {@code key=value} folders. */
public final class PercentEncoding {
  private PercentEncoding() {}

  /** What a folder's name has in place of NULL. */
  public static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

  /**
   * A value as it stands after the {@code =} of a folder's name, where no text is taken for NULL.
   */
  public static String partitionValue(String text) {
    return text.equals(NULL_PARTITION) ? "%5F" + text.substring(1) : encode(text);
  }

  /** The text with all but letters, digits and {@code - . _ ~} escaped. */
  public static String encode(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8)
        .replace("+", "%20")
        .replace("*", "%2A")
        .replace("%7E", "~");
  }

  /**
   * The text with its escapes read as UTF-8. A percent sign that starts no escape stays, as do
   * escapes that are not UTF-8.
   */
  public static String decode(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    ByteArrayOutputStream decoded = new ByteArrayOutputStream(bytes.length);
    int next = 0;
    while (next < bytes.length) {
      if (bytes[next] == '%'
          && next + 2 < bytes.length
          && HexFormat.isHexDigit(bytes[next + 1])
          && HexFormat.isHexDigit(bytes[next + 2])) {
        decoded.write(
            HexFormat.fromHexDigit(bytes[next + 1]) * 16 + HexFormat.fromHexDigit(bytes[next + 2]));
        next += 3;
      } else {
        decoded.write(bytes[next++]);
      }
    }
    String value = decoded.toString(StandardCharsets.UTF_8);
    return Arrays.equals(value.getBytes(StandardCharsets.UTF_8), decoded.toByteArray())
        ? value
        : text;
  }

  /** The text as one word: spaces, control characters and percent signs are escaped. */
  public static String word(String text) {
    StringBuilder word = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c <= ' ' || c == '%') {
        word.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) c));
      } else {
        word.append(c);
      }
    }
    return word.toString();
  }
}
