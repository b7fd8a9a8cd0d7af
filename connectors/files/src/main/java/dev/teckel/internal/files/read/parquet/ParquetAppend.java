package dev.teckel.internal.files.read.parquet;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.teckel.internal.files.read.text.FileRanges;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Adds the row groups of Parquet files to those of another, without decoding a page. That file has
 * no footer until {@link #finish}.
 */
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

  /** A row group, and how far its pages have moved. */
  private record Group(Thrift metadata, long shift) {}

  private final Path file;
  private final Thrift first;
  private final List<Group> groups = new ArrayList<>();
  private final ByteArrayOutputStream footer = new ByteArrayOutputStream();
  private long rows;

  public ParquetAppend(Path file) throws IOException {
    this.file = file;
    try (FileChannel to = FileChannel.open(file, READ, WRITE)) {
      first = ParquetFooter.metadata(to);
      to.truncate(ParquetFooter.start(to, first));
    }
    note(first, 0);
  }

  /** It must come from the same writer, and have the same schema. */
  public void add(Path more) throws IOException {
    try (FileChannel to = FileChannel.open(file, WRITE);
        FileChannel from = FileChannel.open(more)) {
      Thrift added = ParquetFooter.metadata(from);
      if (!first.encoded(ParquetFooter.SCHEMA).equals(added.encoded(ParquetFooter.SCHEMA))) {
        throw new IllegalArgumentException("two parts of a Parquet file differ in their columns");
      }
      int magic = ParquetFooter.MAGIC.length();
      note(added, to.size() - magic);
      to.position(to.size());
      FileRanges.append(from, magic, ParquetFooter.start(from, added), to, () -> {});
    }
  }

  private void note(Thrift metadata, long shift) {
    rows += metadata.number(ParquetFooter.ROWS, 0);
    metadata
        .structs(ParquetFooter.ROW_GROUPS)
        .forEach(group -> groups.add(new Group(group, shift)));
  }

  /** Writes the footer of all the row groups. */
  public void finish() throws IOException {
    int list = first.start(ParquetFooter.ROW_GROUPS);
    copy(first.bytes(), 0, list, Map.of(first.start(ParquetFooter.ROWS), rows));
    footer.write(LIST_OF_STRUCTS);
    writeUnsigned(groups.size());
    for (int i = 0; i < groups.size(); i++) {
      Thrift group = groups.get(i).metadata();
      copy(group.bytes(), group.start(), group.end(), moved(group, groups.get(i).shift(), i));
    }
    int rest = list + first.encoded(ParquetFooter.ROW_GROUPS).length();
    copy(first.bytes(), rest, first.end(), Map.of());
    try (FileChannel to = FileChannel.open(file, APPEND)) {
      ParquetFooter.write(to, footer.toByteArray());
    }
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
