package dev.teckel.internal.files.read.json;

import dev.teckel.internal.files.read.text.EightBytes;
import java.util.Arrays;

/** A key as it was once written, in quotes and with its colon, ready to be compared at speed. */
final class KeyGuess {
  private static final int QUICK_BYTES = 2 * Long.BYTES;

  private final byte[] text;
  private final long first;
  private final long firstMask;
  private final long second;
  private final long secondMask;

  KeyGuess(byte[] bytes, int from, int to) {
    text = Arrays.copyOfRange(bytes, from, to);
    firstMask = EightBytes.mask(text.length);
    secondMask = EightBytes.mask(text.length - Long.BYTES);
    first = EightBytes.at(bytes, from) & firstMask;
    second = EightBytes.at(bytes, from + Long.BYTES) & secondMask;
  }

  int length() {
    return text.length;
  }

  /** Whether the key is at a position of a window. */
  boolean isAt(byte[] bytes, int position) {
    if ((EightBytes.at(bytes, position) & firstMask) != first
        || (EightBytes.at(bytes, position + Long.BYTES) & secondMask) != second) {
      return false;
    }
    for (int i = QUICK_BYTES; i < text.length; i++) {
      if (bytes[position + i] != text[i]) {
        return false;
      }
    }
    return true;
  }
}
