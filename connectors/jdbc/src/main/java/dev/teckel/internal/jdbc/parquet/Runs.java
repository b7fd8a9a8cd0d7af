package dev.teckel.internal.jdbc.parquet;

/** Decodes Parquet's mix of repeated and bit-packed numbers. */
final class Runs {
  private final byte[] page;
  private final int width;
  private int at;
  private int left;
  private boolean packed;
  private long bits;
  private int bitCount;

  /**
   * @param width the bits of each number
   */
  Runs(byte[] page, int at, int width) {
    this.page = page;
    this.at = at;
    this.width = width;
  }

  /** Single bits, without any header. */
  static Runs ofBits(byte[] page, int at) {
    Runs runs = new Runs(page, at, 1);
    runs.packed = true;
    runs.left = Integer.MAX_VALUE;
    return runs;
  }

  int next() {
    while (left == 0) {
      startRun();
    }
    left--;
    if (!packed) {
      return (int) bits;
    }
    fill();
    int number = (int) (bits & ((1L << width) - 1));
    bits >>>= width;
    bitCount -= width;
    return number;
  }

  private void startRun() {
    int header = 0;
    for (int shift = 0, part = 0x80; (part & 0x80) != 0; shift += 7) {
      part = page[at++];
      header |= (part & 0x7F) << shift;
    }
    packed = (header & 1) == 1;
    left = (header >>> 1) * (packed ? Byte.SIZE : 1);
    bits = 0;
    bitCount = 0;
    if (!packed) {
      fill();
    }
  }

  private void fill() {
    for (; bitCount < width; bitCount += Byte.SIZE) {
      bits |= (page[at++] & 0xFFL) << bitCount;
    }
  }
}
