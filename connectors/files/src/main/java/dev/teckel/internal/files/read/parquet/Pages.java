package dev.teckel.internal.files.read.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Searches the pages of a leaf, for what engines do not show. All of them cut an {@code INT96} as
 * they read it. Values of that type are plain, in the data pages or in their dictionary.
 */
final class Pages {
  private static final int DATA = 0;
  private static final int DICTIONARY = 2;
  private static final int DATA_V2 = 3;

  private static final int PLAIN = 0;
  private static final int PLAIN_DICTIONARY = 2;
  private static final int RLE = 3;
  private static final int RLE_DICTIONARY = 8;

  private static final int USUAL_HEADER = 512;

  /** Writers leave out the statistics of values beyond 4 kB. */
  private static final int LONGEST_HEADER = 20_000;

  /** A page's header, and the place and size of what follows it. */
  private record Page(Thrift header, long at, int stored) {
    long kind() {
      return header.number(1, -1);
    }

    Thrift own() {
      return header.struct(kind() == DATA ? 5 : kind() == DATA_V2 ? 8 : 7);
    }

    long encoding() {
      return kind() == DICTIONARY ? PLAIN : own().number(kind() == DATA ? 2 : 4, -1);
    }

    boolean holdsValues() {
      return encoding() >= 0 && encoding() != PLAIN_DICTIONARY && encoding() != RLE_DICTIONARY;
    }
  }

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
    for (Page page : pages(file, chunk)) {
      if (page.encoding() == PLAIN) {
        Thrift own = page.own();
        int levels = page.kind() == DATA_V2 ? (int) (own.number(5, 0) + own.number(6, 0)) : 0;
        byte[] bytes = ParquetFooter.read(file, page.at + levels, page.stored - levels).array();
        if (bytes.length > 0 && (page.kind() != DATA_V2 || own.flag(7, true))) {
          bytes = Codecs.unpack(codec, bytes, (int) page.header.number(2, 0) - levels);
        }
        ByteBuffer values = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        if (page.kind() == DATA) {
          skipLevels(values, leaf.repetition(), own.number(4, RLE), own.number(1, 0));
          skipLevels(values, leaf.definition(), own.number(3, RLE), own.number(1, 0));
        }
        Optional<T> found = search.apply(values);
        if (found.isPresent()) {
          return found;
        }
      } else if (page.holdsValues()) {
        throw new Undecodable("Parquet's encoding number " + page.encoding());
      }
    }
    return Optional.empty();
  }

  /** Whether a page without a dictionary has statistics of its own, which give just one value. */
  static boolean anyIsUniform(FileChannel file, Thrift chunk) throws IOException {
    return pages(file, chunk).stream()
        .filter(Page::holdsValues)
        .map(page -> page.own().struct(page.kind() == DATA ? 5 : 8))
        .anyMatch(known -> known.has(5) && Arrays.equals(known.binary(5), known.binary(6)));
  }

  private static List<Page> pages(FileChannel file, Thrift chunk) throws IOException {
    List<Page> pages = new ArrayList<>();
    long data = chunk.number(9, 0);
    long dictionary = chunk.number(11, 0);
    long at = dictionary > 0 && (dictionary < data || data == 0) ? dictionary : data;
    for (long left = chunk.number(5, 0); left > 0; ) {
      Thrift header = header(file, at, USUAL_HEADER);
      Page page = new Page(header, at + header.end(), (int) header.number(3, -1));
      if (page.stored < 0) {
        throw new ParquetFooter.Unreadable(ParquetFooter.Fault.DAMAGED);
      }
      pages.add(page);
      left -= page.kind() == DATA || page.kind() == DATA_V2 ? page.own().number(1, 0) : 0;
      at = page.at + page.stored;
    }
    return pages;
  }

  private static Thrift header(FileChannel file, long at, int room) throws IOException {
    try {
      return new Thrift(
          ParquetFooter.read(file, at, (int) Math.min(room, file.size() - at)).array(), 0);
    } catch (IndexOutOfBoundsException longer) {
      if (room == LONGEST_HEADER) {
        throw longer;
      }
      return header(file, at, LONGEST_HEADER);
    }
  }

  private static void skipLevels(ByteBuffer page, int highest, long encoding, long count) {
    if (highest > 0) {
      int bits = Integer.SIZE - Integer.numberOfLeadingZeros(highest);
      int length = encoding == RLE ? page.getInt() : (int) ((count * bits + 7) / 8);
      page.position(page.position() + length);
    }
  }
}
