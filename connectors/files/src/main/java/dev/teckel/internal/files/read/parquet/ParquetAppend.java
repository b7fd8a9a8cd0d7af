package dev.teckel.internal.files.read.parquet;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Adds the row groups of one Parquet file to those of another, without decoding a page. */
public final class ParquetAppend {
  private static final int GROUP_CHUNKS = 1;
  private static final int GROUP_OFFSET = 5;
  private static final int GROUP_NUMBER = 7;
  private static final int CHUNK_OFFSET = 2;
  private static final int CHUNK_METADATA = 3;
  private static final int CHUNK_PAGE_INDEX = 4;
  private static final int CHUNK_VALUE_INDEX = 6;

  /** Where a chunk's data, index, dictionary and Bloom filter start. */
  private static final int[] METADATA_OFFSETS = {9, 10, 11, 14};

  /** The header of a list of structs, whose size follows. */
  private static final int LIST_OF_STRUCTS = 0xFC;

  private final ByteArrayOutputStream footer = new ByteArrayOutputStream();

  private ParquetAppend() {}

  /** Both must come from one writer and have one schema. The first is damaged if this fails. */
  public static void append(Path file, Path more) throws IOException {
    try (FileChannel to = FileChannel.open(file, READ, WRITE);
        FileChannel from = FileChannel.open(more)) {
      Thrift first = ParquetFooter.metadata(to);
      Thrift second = ParquetFooter.metadata(from);
      if (!first.encoded(ParquetFooter.SCHEMA).equals(second.encoded(ParquetFooter.SCHEMA))) {
        throw new IllegalArgumentException("two parts of a Parquet file differ in their columns");
      }
      long end = ParquetFooter.start(to, first);
      int magic = ParquetFooter.MAGIC.length();
      to.truncate(end).position(end);
      for (long at = magic, until = ParquetFooter.start(from, second); at < until; ) {
        at += from.transferTo(at, until - at, to);
      }
      ParquetFooter.write(to, new ParquetAppend().joined(first, second, end - magic));
    }
  }

  private byte[] joined(Thrift first, Thrift second, long shift) {
    int rows = ParquetFooter.ROWS;
    int groups = ParquetFooter.ROW_GROUPS;
    List<Thrift> own = first.structs(groups);
    List<Thrift> added = second.structs(groups);
    long total = first.number(rows, 0) + second.number(rows, 0);
    copy(first.bytes(), 0, first.start(groups), Map.of(first.start(rows), total));
    footer.write(LIST_OF_STRUCTS);
    writeUnsigned((long) own.size() + added.size());
    own.forEach(group -> copy(group.bytes(), group.start(), group.end(), Map.of()));
    for (int i = 0; i < added.size(); i++) {
      Thrift group = added.get(i);
      copy(group.bytes(), group.start(), group.end(), moved(group, shift, own.size() + i));
    }
    int rest = first.start(groups) + first.encoded(groups).length();
    copy(first.bytes(), rest, first.end(), Map.of());
    return footer.toByteArray();
  }

  /** The new numbers of a row group, by where the old ones stand. */
  private static Map<Integer, Long> moved(Thrift group, long shift, long number) {
    Map<Integer, Long> numbers = new TreeMap<>();
    if (group.has(GROUP_NUMBER)) {
      numbers.put(group.start(GROUP_NUMBER), Math.min(number, Short.MAX_VALUE));
    }
    shift(group, shift, numbers, GROUP_OFFSET);
    for (Thrift chunk : group.structs(GROUP_CHUNKS)) {
      if (chunk.has(CHUNK_PAGE_INDEX)) {
        throw new IllegalArgumentException("an index of pages cannot be moved");
      }
      shift(chunk, shift, numbers, CHUNK_OFFSET, CHUNK_VALUE_INDEX);
      shift(chunk.struct(CHUNK_METADATA), shift, numbers, METADATA_OFFSETS);
    }
    return numbers;
  }

  /** An offset of 0 stands for none. */
  private static void shift(Thrift struct, long shift, Map<Integer, Long> numbers, int... fields) {
    for (int field : fields) {
      if (struct.number(field, 0) > 0) {
        numbers.put(struct.start(field), struct.number(field, 0) + shift);
      }
    }
  }

  /** Copies bytes, with other numbers at some rising positions. */
  private void copy(byte[] bytes, int from, int to, Map<Integer, Long> numbers) {
    int at = from;
    for (Map.Entry<Integer, Long> number : numbers.entrySet()) {
      footer.write(bytes, at, number.getKey() - at);
      writeUnsigned(number.getValue() << 1);
      at = number.getKey() + 1;
      while (bytes[at - 1] < 0) {
        at++;
      }
    }
    footer.write(bytes, at, to - at);
  }

  private void writeUnsigned(long value) {
    long rest = value;
    for (; rest >= 0x80; rest >>>= 7) {
      footer.write((int) rest | 0x80);
    }
    footer.write((int) rest);
  }
}
