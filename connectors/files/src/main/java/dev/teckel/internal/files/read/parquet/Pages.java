package dev.teckel.internal.files.read.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.Optional;
import java.util.function.Function;

/**
 * Searches the stored values of a leaf, for what engines do not show: all of them cut an {@code
 * INT96} as they read it. Values of that type are plain, in the data pages or in their dictionary.
 */
final class Pages {
  private static final int DATA = 0;
  private static final int DICTIONARY = 2;
  private static final int DATA_V2 = 3;

  private static final int PLAIN = 0;
  private static final int PLAIN_DICTIONARY = 2;
  private static final int RLE = 3;
  private static final int RLE_DICTIONARY = 8;

  /** Room for a page's header, whose statistics are of values of at most 12 bytes. */
  private static final int HEADER = 1024;

  /** Pages that only an engine can decode. */
  static final class Undecodable extends IOException {
    private static final long serialVersionUID = 1L;

    Undecodable(String what) {
      super(what);
    }
  }

  private Pages() {}

  /**
   * The first thing that a search finds in one row group.
   *
   * @param search gets the plain values of each page, between a buffer's position and its limit
   */
  static <T> Optional<T> find(
      FileChannel file, Thrift chunk, Leaf leaf, Function<ByteBuffer, Optional<T>> search)
      throws IOException {
    int codec = (int) chunk.number(4, 0);
    long data = chunk.number(9, 0);
    long dictionary = chunk.number(11, 0);
    long at = dictionary > 0 && (dictionary < data || data == 0) ? dictionary : data;
    for (long left = chunk.number(5, 0); left > 0; ) {
      int room = (int) Math.min(HEADER, file.size() - at);
      Thrift header = new Thrift(ParquetFooter.read(file, at, room).array(), 0);
      int kind = (int) header.number(1, -1);
      Thrift page = header.struct(kind == DATA ? 5 : kind == DATA_V2 ? 8 : 7);
      long encoding = kind == DICTIONARY ? PLAIN : page.number(kind == DATA ? 2 : 4, -1);
      int stored = (int) header.number(3, -1);
      if (stored < 0) {
        throw new ParquetFooter.Unreadable(ParquetFooter.Fault.DAMAGED);
      }
      at += header.end();
      if (encoding == PLAIN) {
        int levels = kind == DATA_V2 ? (int) (page.number(5, 0) + page.number(6, 0)) : 0;
        byte[] packed = ParquetFooter.read(file, at + levels, stored - levels).array();
        boolean compressed = packed.length > 0 && (kind != DATA_V2 || page.flag(7, true));
        ByteBuffer values =
            ByteBuffer.wrap(
                    compressed
                        ? Codecs.unpack(codec, packed, (int) header.number(2, 0) - levels)
                        : packed)
                .order(ByteOrder.LITTLE_ENDIAN);
        if (kind == DATA) {
          skipLevels(values, leaf.repetition(), page.number(4, RLE), page.number(1, 0));
          skipLevels(values, leaf.definition(), page.number(3, RLE), page.number(1, 0));
        }
        Optional<T> found = search.apply(values);
        if (found.isPresent()) {
          return found;
        }
      } else if (encoding >= 0 && encoding != PLAIN_DICTIONARY && encoding != RLE_DICTIONARY) {
        throw new Undecodable("Parquet's encoding number " + encoding);
      }
      left -= kind == DATA || kind == DATA_V2 ? page.number(1, 0) : 0;
      at += stored;
    }
    return Optional.empty();
  }

  private static void skipLevels(ByteBuffer page, int highest, long encoding, long count) {
    if (highest > 0) {
      int bits = Integer.SIZE - Integer.numberOfLeadingZeros(highest);
      int length = encoding == RLE ? page.getInt() : (int) ((count * bits + 7) / 8);
      page.position(page.position() + length);
    }
  }
}
