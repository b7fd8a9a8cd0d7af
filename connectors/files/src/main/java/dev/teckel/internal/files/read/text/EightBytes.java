package dev.teckel.internal.files.read.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Searches eight bytes at a time. A match is the top bit of a byte. Bytes after the first match may
 * be marked wrongly, so only the first counts.
 *
 * <p>Most methods are short enough for the JVM's quick compiler to inline.
 */
public final class EightBytes {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long TOPS = 0x8080808080808080L;

  private static final long LOWS = ~TOPS;

  /** Each run of six bits occurs once in it, so a shift of it tells by how much. */
  private static final long DE_BRUIJN = 0x03F79D71B4CB0A89L;

  private static final byte[] SHIFTS = new byte[Long.SIZE];

  static {
    for (int shift = 0; shift < Long.SIZE; shift++) {
      SHIFTS[(int) ((DE_BRUIJN << shift) >>> 58)] = (byte) shift;
    }
  }

  private EightBytes() {}

  /** The eight bytes at a position, the first as the lowest. */
  public static long at(byte[] bytes, int position) {
    return (long) WORDS.get(bytes, position);
  }

  /** An ASCII character eight times. */
  public static long repeat(int character) {
    return ONES * (character & 0x7F);
  }

  /**
   * Marks the bytes that are either of two repeated characters, a control character, or beyond
   * ASCII.
   */
  public static long find(long word, long one, long other) {
    return (((word ^ one) - ONES) | ((word ^ other) - ONES) | (word - ONES * ' ') | word) & TOPS;
  }

  /** As {@link #find} in 64 bytes, with one bit for each, all of which count. */
  public static long findAll(byte[] bytes, int position, long one, long other) {
    long found = 0;
    for (int at = position + Long.SIZE - Long.BYTES; at >= position; at -= Long.BYTES) {
      long word = at(bytes, at);
      long low = word & LOWS;
      long plain = ((low ^ one) + LOWS) & ((low ^ other) + LOWS) & (low + ONES * (0x80 - ' '));
      found = (found << Byte.SIZE) | ((((~plain | word) & TOPS) * 0x0002040810204081L) >>> 56);
    }
    return found;
  }

  /** Whether a repeated character occurs an odd number of times in so many words. */
  public static boolean isCountOdd(byte[] bytes, int position, int words, long character) {
    long odd = 0;
    for (int i = 0; i < words; i++) {
      long word = at(bytes, position + i * Long.BYTES);
      odd ^= ~((((word & LOWS) ^ character) + LOWS) | word);
    }
    return Long.bitCount(odd & TOPS) % 2 == 1;
  }

  /** The number of trailing zeros, for which the quick compiler knows no instruction. */
  public static int lowest(long bits) {
    return SHIFTS[(int) (((bits & -bits) * DE_BRUIJN) >>> 58)];
  }

  /** Which byte is the first match. */
  public static int first(long matches) {
    return (int) ((((matches & -matches) >>> 7) * 0x0001020304050607L) >>> 56);
  }

  /** The bits of the first bytes of a word. */
  public static long mask(int bytes) {
    return bytes >= Long.BYTES ? -1 : (1L << (Byte.SIZE * Math.max(0, bytes))) - 1;
  }
}
