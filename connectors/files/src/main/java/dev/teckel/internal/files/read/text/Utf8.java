package dev.teckel.internal.files.read.text;

/** Validates UTF-8 without decoding it. */
final class Utf8 {
  private Utf8() {}

  /**
   * The length of the character that starts with a byte beyond ASCII; 0 if it is malformed. Three
   * more bytes must be readable.
   */
  static int length(byte[] bytes, int at) {
    int lead = bytes[at] & 0xFF;
    int second = bytes[at + 1] & 0xFF;
    if (lead < 0xC2 || lead > 0xF4 || !continues(bytes[at + 1])) {
      return 0;
    }
    if (lead < 0xE0) {
      return 2;
    }
    if (lead < 0xF0) {
      boolean overlongOrSurrogate = lead == 0xE0 ? second < 0xA0 : lead == 0xED && second >= 0xA0;
      return !overlongOrSurrogate && continues(bytes[at + 2]) ? 3 : 0;
    }
    boolean outOfRange = lead == 0xF0 ? second < 0x90 : lead == 0xF4 && second >= 0x90;
    return !outOfRange && continues(bytes[at + 2]) && continues(bytes[at + 3]) ? 4 : 0;
  }

  private static boolean continues(byte next) {
    return (next & 0xC0) == 0x80;
  }
}
