package dev.teckel.internal.files.read.text;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Copies text into UTF-8, line for line. No character is ever replaced. */
final class Transcoder {
  private static final int BUFFER = 1 << 14;

  private Transcoder() {}

  /**
   * Copies up to the end, or up to the first bytes that are not of the encoding; tells whether it
   * reached the end.
   */
  static boolean copy(InputStream source, Charset encoding, ByteSink target, Runnable cancellation)
      throws IOException {
    CharsetDecoder decoder = encoding.newDecoder();
    ByteBuffer bytes = ByteBuffer.allocate(BUFFER);
    CharBuffer characters =
        CharBuffer.allocate((int) Math.ceil(BUFFER * decoder.maxCharsPerByte()));
    boolean last = false;
    while (!last) {
      cancellation.run();
      int count = source.readNBytes(bytes.array(), bytes.position(), bytes.remaining());
      last = count < bytes.remaining();
      CoderResult result =
          decoder.decode(bytes.position(bytes.position() + count).flip(), characters.clear(), last);
      target.write(characters.flip().toString());
      target.commit();
      if (result.isError()) {
        return false;
      }
      bytes.compact();
    }
    return true;
  }
}
