package dev.teckel.internal.files.read.parquet;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.common.Names;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;

/**
 * What a Parquet file says of itself. It holds nothing of the rows, so the files of one table have
 * equal ones.
 *
 * @param notes those of the keys and values that bear on how values are read
 * @param createdBy the library that wrote it
 */
public record ParquetFooter(
    List<Leaf> leaves, Set<Trait> traits, Map<String, String> notes, String createdBy) {

  /** What some engines cannot read, or would read wrongly. */
  public enum Trait {
    VARIANT,
    MAP_WITHOUT_VALUES,
    /** The number of rows is not that of the row groups, as in the files of early Rust writers. */
    MISCOUNTED
  }

  /**
   * Before a column's name, the key under which a converted file has one of that column's times
   * whose nanoseconds were cut.
   */
  public static final String CUT_NANOSECONDS = "teckel.nanoseconds.";

  static final String SPARK = "org.apache.spark.";

  /** A list or a map takes two levels. */
  static final int DEEPEST = 4 * Limits.VALUE_NESTING;

  // The fields of FileMetaData.
  static final int SCHEMA = 2;
  static final int ROWS = 3;
  static final int ROW_GROUPS = 4;
  static final int NOTES = 5;
  private static final int CREATED_BY = 6;
  private static final int ENCRYPTION = 8;

  static final String MAGIC = "PAR1";
  private static final String ENCRYPTED_MAGIC = "PARE";

  /** The footer's length and the magic word. */
  static final int TRAILER = 8;

  /** A footer, and how many rows its file has. */
  record Counted(ParquetFooter footer, long rows) {}

  /** Why a file has no footer that can be read. */
  enum Fault {
    NOT_PARQUET,
    ENCRYPTED,
    DAMAGED
  }

  static final class Unreadable extends IOException {
    private static final long serialVersionUID = 1L;
    final Fault fault;

    Unreadable(Fault fault) {
      this.fault = fault;
    }
  }

  /**
   * The positions of a column's leaves. By name, since an engine may describe several files as one.
   */
  List<Integer> leavesOf(String column) {
    return Names.matches(column, leaves.stream().map(Leaf::column).toList());
  }

  /** The number of a file's rows. */
  public static long rows(Path file) throws IOException {
    return of(file, new HashMap<>()).rows();
  }

  /** The largest of a file's row groups, by a measure of its rows and its uncompressed bytes. */
  public static long largestGroup(Path file, LongBinaryOperator measure) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      return metadata(channel).structs(ROW_GROUPS).stream()
          .mapToLong(group -> measure.applyAsLong(group.number(3, 0), group.number(2, 0)))
          .reduce(0, Math::max);
    } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
      throw new Unreadable(Fault.DAMAGED);
    }
  }

  /**
   * Reads a file's footer.
   *
   * @param known those read before, by what they were made of, since an input may have many files
   */
  static Counted of(Path file, Map<List<?>, ParquetFooter> known) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      Thrift metadata = metadata(channel);
      long rows =
          metadata.structs(ROW_GROUPS).stream().mapToLong(group -> group.number(3, 0)).sum();
      boolean miscounted = rows != metadata.number(ROWS, 0);
      ParquetFooter footer =
          known.computeIfAbsent(
              List.of(
                  metadata.encoded(SCHEMA),
                  metadata.encoded(NOTES),
                  metadata.text(CREATED_BY),
                  miscounted),
              first -> of(metadata, miscounted));
      return new Counted(footer, rows);
    } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
      throw new Unreadable(Fault.DAMAGED);
    }
  }

  private static ParquetFooter of(Thrift metadata, boolean miscounted) {
    Tree tree = new Tree(metadata.structs(SCHEMA).iterator());
    if (miscounted) {
      tree.traits.add(Trait.MISCOUNTED);
    }
    List<Leaf> leaves = tree.leaves;
    Map<String, String> notes = new HashMap<>();
    for (Thrift note : metadata.structs(NOTES)) {
      String key = note.text(1);
      if (key.startsWith(SPARK) || key.startsWith(CUT_NANOSECONDS)) {
        notes.put(key, note.text(2));
      } else if (key.equals("ARROW:schema") && leaves.stream().anyMatch(Leaf::isBareNumber)) {
        ArrowSchema.times(note.text(2), leaves.size())
            .ifPresent(
                times ->
                    IntStream.range(0, times.size())
                        .filter(i -> leaves.get(i).isBareNumber())
                        .forEach(i -> leaves.set(i, leaves.get(i).withArrowType(times.get(i)))));
      }
    }
    return new ParquetFooter(
        List.copyOf(leaves), Set.copyOf(tree.traits), Map.copyOf(notes), metadata.text(CREATED_BY));
  }

  /** For each row group, the ColumnMetaData of each leaf. */
  static List<List<Thrift>> chunks(FileChannel file) throws IOException {
    return metadata(file).structs(ROW_GROUPS).stream()
        .map(group -> group.structs(1).stream().map(chunk -> chunk.struct(3)).toList())
        .toList();
  }

  static Thrift metadata(FileChannel file) throws IOException {
    long size = file.size();
    ByteBuffer trailer = read(file, Math.max(0, size - TRAILER), (int) Math.min(size, TRAILER));
    String word = word(trailer, Math.max(0, trailer.limit() - MAGIC.length()));
    if (!word.equals(MAGIC) || size < TRAILER) {
      throw new Unreadable(
          word.equals(ENCRYPTED_MAGIC)
              ? Fault.ENCRYPTED
              : word(read(file, 0, (int) Math.min(size, MAGIC.length())), 0).equals(MAGIC)
                  ? Fault.DAMAGED
                  : Fault.NOT_PARQUET);
    }
    int length = trailer.getInt(0);
    Thrift metadata = new Thrift(read(file, size - TRAILER - length, length).array(), 0);
    if (metadata.has(ENCRYPTION)) {
      throw new Unreadable(Fault.ENCRYPTED);
    }
    return metadata;
  }

  /** Where the {@link #metadata} of a file starts. */
  static long start(FileChannel file, Thrift metadata) throws IOException {
    return file.size() - TRAILER - metadata.bytes().length;
  }

  /** Ends a file at its position, with this metadata. */
  public static void write(FileChannel file, byte[] metadata) throws IOException {
    ByteBuffer footer =
        ByteBuffer.allocate(metadata.length + TRAILER).order(ByteOrder.LITTLE_ENDIAN);
    footer.put(metadata).putInt(metadata.length).put(MAGIC.getBytes(StandardCharsets.US_ASCII));
    Channels.newOutputStream(file).write(footer.array());
  }

  private static String word(ByteBuffer bytes, int from) {
    return StandardCharsets.ISO_8859_1.decode(bytes.duplicate().position(from)).toString();
  }

  static ByteBuffer read(FileChannel file, long from, int length) throws IOException {
    if (from < 0 || length < 0 || length > file.size() - from) {
      throw new Unreadable(Fault.DAMAGED);
    }
    ByteBuffer bytes = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    while (bytes.hasRemaining()) {
      if (file.read(bytes, from + bytes.position()) < 0) {
        throw new Unreadable(Fault.DAMAGED);
      }
    }
    return bytes.flip();
  }

  /** Walks the SchemaElements, which list each group before its children. */
  private static final class Tree {
    private static final int REQUIRED = 0;
    private static final int REPEATED = 2;
    private static final int CONVERTED_MAP = 1;
    private static final int CONVERTED_MILLIS = 9;

    private final Iterator<Thrift> elements;
    private final List<Leaf> leaves = new ArrayList<>();
    private final List<Trait> traits = new ArrayList<>();

    Tree(Iterator<Thrift> elements) {
      this.elements = elements;
      for (long left = children(next()); left > 0; left--) {
        Thrift column = next();
        visit(column, column.text(4), 0, 0, 0);
      }
    }

    private void visit(Thrift element, String column, int repeated, int defined, int depth) {
      if (depth > DEEPEST) {
        throw new IllegalArgumentException("its schema is nested too deeply");
      }
      int repetition = repeated + (element.number(3, REQUIRED) == REPEATED ? 1 : 0);
      int definition = defined + (element.number(3, REQUIRED) == REQUIRED ? 0 : 1);
      Annotation annotation = Annotation.of(element);
      if (annotation == Annotation.VARIANT) {
        traits.add(Trait.VARIANT);
      }
      if (children(element) == 0 && element.has(1)) {
        int physical = (int) element.number(1, 0);
        int digits = (int) element.struct(10).struct(5).number(2, element.number(8, 0));
        leaves.add(
            new Leaf(
                column,
                physical,
                annotation,
                digits,
                perSecond(element),
                repetition,
                definition,
                Optional.empty()));
      }
      for (long left = children(element); left > 0; left--) {
        Thrift child = next();
        if (element.number(6, -1) == CONVERTED_MAP && children(child) == 1) {
          traits.add(Trait.MAP_WITHOUT_VALUES);
        }
        visit(child, column, repetition, definition, depth + 1);
      }
    }

    private static long perSecond(Thrift element) {
      int unit = element.struct(10).struct(8).struct(2).choice();
      return unit == 1 || element.number(6, -1) == CONVERTED_MILLIS
          ? 1000
          : unit == 3 ? 1_000_000_000 : 1_000_000;
    }

    private static long children(Thrift element) {
      return element.number(5, 0);
    }

    private Thrift next() {
      if (!elements.hasNext()) {
        throw new IllegalArgumentException("its schema is cut short");
      }
      return elements.next();
    }
  }
}
