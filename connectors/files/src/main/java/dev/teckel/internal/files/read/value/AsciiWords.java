package dev.teckel.internal.files.read.value;

import java.nio.charset.StandardCharsets;
import java.util.List;

/** Recognises words in bytes, whatever their case. */
final class AsciiWords {
  /** The bytes of "true" and of "false". */
  private static final long TRUE = 0x74727565L;

  private static final long FALSE = 0x66616C7365L;

  private static final List<String> MONTHS =
      List.of(
          "january",
          "february",
          "march",
          "april",
          "may",
          "june",
          "july",
          "august",
          "september",
          "october",
          "november",
          "december");

  private static final int[] INITIALS =
      MONTHS.stream()
          .mapToInt(name -> initials(name.getBytes(StandardCharsets.US_ASCII), 0))
          .toArray();

  private AsciiWords() {}

  /** Whether some text is a word, which is given in lower-case ASCII letters. */
  static boolean is(String word, byte[] bytes, int from, int to) {
    return to - from == word.length() && starts(word, bytes, from, to);
  }

  /** Whether some text is the start of a word. */
  private static boolean starts(String word, byte[] bytes, int from, int to) {
    if (to - from > word.length()) {
      return false;
    }
    for (int at = from; at < to; at++) {
      if ((bytes[at] | ' ') != word.charAt(at - from)) {
        return false;
      }
    }
    return true;
  }

  /** The month, from 1, whose name starts with some text of three letters or more; or 0. */
  static int month(byte[] bytes, int from, int to) {
    int initials = to - from < 3 ? 0 : initials(bytes, from);
    for (int i = 0; i < INITIALS.length; i++) {
      if (initials == INITIALS[i]) {
        return starts(MONTHS.get(i), bytes, from, to) ? i + 1 : 0;
      }
    }
    return 0;
  }

  private static int initials(byte[] bytes, int from) {
    return bytes[from] << 16 | bytes[from + 1] << 8 | bytes[from + 2] | 0x202020;
  }

  static int monthLength(int month) {
    return MONTHS.get(month - 1).length();
  }

  static boolean isBoolean(byte[] bytes, int from, int to) {
    if (to - from != 4 && to - from != 5) {
      return false;
    }
    long letters = 0;
    for (int at = from; at < to; at++) {
      letters = letters << Byte.SIZE | (bytes[at] & 0xFF) | ' ';
    }
    return letters == TRUE || letters == FALSE;
  }

  /** The position of the first byte from {@code from} on that is no ASCII letter, or {@code to}. */
  static int skipLetters(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && (char) ((bytes[at] | ' ') - 'a') < 26) {
      at++;
    }
    return at;
  }
}
