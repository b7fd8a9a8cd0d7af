package dev.teckel.internal.runtime.http;

import dev.teckel.internal.common.Decoding;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a server answered. */
public final class ResponseBody {
  private static final Pattern CHARSET = Pattern.compile("(?i);\\s*charset=\"?([\\w.:-]+)");

  private final byte[] bytes;
  private final String contentType;

  ResponseBody(byte[] bytes, String contentType) {
    this.bytes = bytes;
    this.contentType = contentType;
  }

  /** UTF-8, or what a byte order mark or the content type says. */
  String text() throws HttpFailure {
    Matcher named = CHARSET.matcher(contentType);
    String charset = named.find() ? named.group(1) : "UTF-8";
    try {
      return Decoding.text(bytes, Charset.forName(charset));
    } catch (CharacterCodingException malformed) {
      throw HttpFailure.permanent("was answered with bytes that are not " + charset);
    } catch (IllegalArgumentException unknown) {
      throw HttpFailure.permanent("was answered in the unknown encoding " + charset);
    }
  }
}
