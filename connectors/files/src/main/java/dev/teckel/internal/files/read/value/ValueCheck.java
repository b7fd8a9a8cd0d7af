package dev.teckel.internal.files.read.value;

/** Looks at one value of a column, without allocating where that can be done. */
public interface ValueCheck {
  /**
   * The column's {@link Facts}, with those of the UTF-8 text between {@code from} and {@code to}
   * added.
   */
  long check(byte[] bytes, int from, int to, long facts);

  /**
   * Whether this text of up to 15 bytes, once it is checked, stands for all that differ from it
   * only in digits, and have zeros where it has them among the first two bytes.
   */
  default boolean judgesByLayout(byte[] bytes, int from, int to) {
    return false;
  }
}
