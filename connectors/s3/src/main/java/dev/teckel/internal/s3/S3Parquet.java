package dev.teckel.internal.s3;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.connector.Bucket;
import dev.teckel.internal.connector.ParquetObject;
import dev.teckel.internal.files.read.parquet.ParquetFooter;
import dev.teckel.spi.ColumnBounds;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/**
 * Fetches column chunks by their ranges. They keep their places in the copy, which so has holes,
 * and gets a footer that names only them.
 */
final class S3Parquet implements ParquetObject {
  private static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);

  /** The footer's length and the magic word. */
  private static final int TRAILER = 8;

  /** Most footers are shorter, and then take one request. */
  private static final int TAIL = 1 << 13;

  /** So few bytes between two ranges cost less than another request. */
  private static final int GAP = 1 << 13;

  /** Early versions of parquet-mr left a dictionary's header out of its chunk's length. */
  private static final int SLACK = 100;

  private final S3Bucket bucket;
  private final Bucket.Entry entry;

  /** The object's last bytes, and at least its footer. */
  private final byte[] tail;

  private S3Parquet(S3Bucket bucket, Bucket.Entry entry, byte[] tail) {
    this.bucket = bucket;
    this.entry = entry;
    this.tail = tail;
  }

  static Optional<ParquetObject> open(S3Bucket bucket, Bucket.Entry entry) throws IOException {
    int size = (int) Math.min(TAIL, entry.size());
    if (size < TRAILER) {
      return Optional.empty();
    }
    byte[] tail = bucket.bytes(entry, entry.size() - size, size);
    int length = footerLength(tail) + TRAILER;
    if (!Arrays.equals(tail, size - MAGIC.length, size, MAGIC, 0, MAGIC.length)
        || length < TRAILER
        || length > entry.size()) {
      return Optional.empty();
    }
    S3Parquet object =
        new S3Parquet(
            bucket,
            entry,
            length <= size ? tail : bucket.bytes(entry, entry.size() - length, length));
    return object.isPlain() ? Optional.of(object) : Optional.empty();
  }

  private static int footerLength(byte[] tail) {
    return ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt(tail.length - TRAILER);
  }

  private FileMetaData footer() throws IOException {
    int length = footerLength(tail);
    return Util.readFileMetaData(
        new ByteArrayInputStream(tail, tail.length - TRAILER - length, length));
  }

  /** The library cannot write back a type that it does not know. */
  private boolean isPlain() {
    try {
      FileMetaData footer = footer();
      Util.writeFileMetaData(footer, OutputStream.nullOutputStream());
      long leaves =
          columns(footer).stream().flatMap(List::stream).filter(S3Parquet::isLeaf).count();
      return !footer.isSetEncryption_algorithm()
          && footer.getRow_groups().stream()
              .allMatch(
                  group ->
                      group.getColumnsSize() == leaves
                          && group.getColumns().stream()
                              .allMatch(
                                  chunk -> chunk.isSetMeta_data() && !chunk.isSetFile_path()));
    } catch (IOException | RuntimeException forTheReaderToReport) {
      return false;
    }
  }

  @Override
  public long rows() throws IOException {
    return footer().getRow_groups().stream().mapToLong(RowGroup::getNum_rows).sum();
  }

  @Override
  public void copy(
      Optional<List<String>> columns,
      Predicate<Function<String, ColumnBounds>> needed,
      long limit,
      Path file)
      throws IOException {
    FileMetaData footer = footer();
    List<RowGroup> groups = new ArrayList<>();
    long rows = 0;
    for (RowGroup group : footer.getRow_groups()) {
      if (columns.isPresent()
          && rows < limit
          && group.getNum_rows() > 0
          && needed.test(name -> ChunkStatistics.of(footer, group, name))) {
        groups.add(group);
        rows += group.getNum_rows();
      }
    }
    footer.setRow_groups(groups).setNum_rows(rows);
    columns.ifPresent(names -> keepColumns(footer, names));
    try (FileChannel copy =
        FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      fetchChunks(groups, copy);
      Channels.newOutputStream(copy).write(MAGIC);
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      Util.writeFileMetaData(footer, bytes);
      ParquetFooter.write(copy.position(copy.size()), bytes.toByteArray());
    }
  }

  /** The elements of each top-level column, each group before its children. */
  static List<List<SchemaElement>> columns(FileMetaData footer) {
    List<List<SchemaElement>> columns = new ArrayList<>();
    int start = 1;
    int open = 1;
    for (int i = 1; i < footer.getSchemaSize(); i++) {
      open += footer.getSchema().get(i).getNum_children() - 1;
      if (open == 0) {
        columns.add(footer.getSchema().subList(start, i + 1));
        start = i + 1;
        open = 1;
      }
    }
    return columns;
  }

  private static boolean isLeaf(SchemaElement element) {
    return element.getNum_children() == 0 && element.isSetType();
  }

  private static void keepColumns(FileMetaData footer, List<String> names) {
    List<List<SchemaElement>> all = columns(footer);
    List<String> own = all.stream().map(column -> column.get(0).getName()).toList();
    // Columns whose names do not tell them apart are known by their places.
    if (!Names.caseless(own).equals(own)
        || own.contains("")
        || !own.containsAll(names)
        || names.containsAll(own)) {
      return;
    }
    // One is always kept, as it counts the rows.
    List<String> kept = names.isEmpty() ? own.subList(0, 1) : names;
    List<SchemaElement> schema =
        new ArrayList<>(List.of(footer.getSchema().get(0).setNum_children(kept.size())));
    List<Boolean> leaves = new ArrayList<>();
    for (List<SchemaElement> column : all) {
      boolean keeps = kept.contains(column.get(0).getName());
      schema.addAll(keeps ? column : List.of());
      column.stream().filter(S3Parquet::isLeaf).forEach(leaf -> leaves.add(keeps));
    }
    footer.setSchema(schema);
    if (footer.isSetColumn_orders()) {
      footer.setColumn_orders(chosen(footer.getColumn_orders(), leaves));
    }
    for (RowGroup group : footer.getRow_groups()) {
      group.setColumns(chosen(group.getColumns(), leaves)).unsetSorting_columns();
    }
    if (footer.isSetKey_value_metadata()) {
      footer.getKey_value_metadata().removeIf(note -> note.getKey().equals("ARROW:schema"));
    }
  }

  private static <T> List<T> chosen(List<T> items, List<Boolean> keeps) {
    return IntStream.range(0, Math.min(items.size(), keeps.size()))
        .filter(keeps::get)
        .mapToObj(items::get)
        .toList();
  }

  /** Indexes and Bloom filters lie apart from the chunks, and are left out. */
  private void fetchChunks(List<RowGroup> groups, FileChannel copy) throws IOException {
    NavigableMap<Long, Long> ends = new TreeMap<>();
    for (RowGroup group : groups) {
      group.unsetOrdinal();
      for (ColumnChunk chunk : group.getColumns()) {
        ColumnMetaData pages = chunk.getMeta_data();
        long dictionary = pages.getDictionary_page_offset();
        long start =
            Math.max(
                0,
                dictionary > 0
                    ? Math.min(dictionary, pages.getData_page_offset())
                    : pages.getData_page_offset());
        ends.merge(
            start,
            Math.min(entry.size(), start + pages.getTotal_compressed_size() + SLACK),
            Math::max);
        chunk.unsetColumn_index_offset();
        chunk.unsetColumn_index_length();
        chunk.unsetOffset_index_offset();
        chunk.unsetOffset_index_length();
        pages.unsetBloom_filter_offset();
        pages.unsetBloom_filter_length();
      }
    }
    long held = entry.size() - tail.length;
    List<S3Transfers.Piece> ranges = new ArrayList<>();
    while (!ends.isEmpty()) {
      long start = ends.firstKey();
      long end = start;
      while (!ends.isEmpty() && ends.firstKey() <= end + GAP) {
        end = Math.max(end, ends.pollFirstEntry().getValue());
      }
      if (start < Math.min(end, held)) {
        ranges.addAll(S3Transfers.pieces(start, Math.min(end, held) - start));
      }
      for (ByteBuffer rest = ByteBuffer.wrap(tail); end > held && rest.hasRemaining(); ) {
        copy.write(rest, held + rest.position());
      }
    }
    bucket.download(entry, ranges, copy);
  }
}
