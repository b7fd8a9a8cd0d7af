package dev.teckel.internal.jdbc.parquet;

import dev.teckel.model.type.DataType;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A Parquet file of flat columns, without compression, dictionaries or statistics.
 *
 * <p>It is written here, and not with parquet-java as in teckel-exchange, to keep a table's way out
 * of PostgreSQL near the speed of {@code \copy}. With the launcher's JVM options, that library
 * takes about 4.5 s of CPU for a million rows of seven columns, 1.2 s of them to start, where this
 * takes 0.4 s. It would also bring Hadoop's jars to every user of a database. The files live only
 * within a run, and only its engine reads them. Whatever needs more of Parquet should use the
 * library.
 */
public final class PlainParquet implements Closeable {
  private static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);
  private static final int GROUP_ROWS = 122_880;
  private static final int GROUP_BYTES = 32 << 20;
  private static final int UNCOMPRESSED = 0;

  /**
   * @param sizes the bytes of each column
   */
  private record Group(int rows, List<Long> sizes) {}

  private final OutputStream out;
  private final List<PlainColumn> columns = new ArrayList<>();
  private final List<Group> groups = new ArrayList<>();
  private int rows;
  private long bytes;

  /** The columns are named {@code c0}, {@code c1} and so on. */
  public PlainParquet(Path file, List<DataType> types) throws IOException {
    types.forEach(type -> columns.add(new PlainColumn("c" + columns.size(), type)));
    out = new BufferedOutputStream(Files.newOutputStream(file));
    out.write(MAGIC);
  }

  public PlainColumn column(int position) {
    return columns.get(position);
  }

  /** The number of the row that is being added, within its group. */
  public int row() {
    return rows;
  }

  /** Ends a row of about so many bytes, to which every column has added. */
  public void endRow(int size) throws IOException {
    bytes += size;
    if (++rows == GROUP_ROWS || bytes >= GROUP_BYTES) {
      endGroup();
    }
  }

  private void endGroup() throws IOException {
    List<Long> sizes = new ArrayList<>();
    for (PlainColumn column : columns) {
      sizes.add(column.writePage(rows, out));
    }
    groups.add(new Group(rows, sizes));
    rows = 0;
    bytes = 0;
  }

  /** Completes the file, and says whether it has any row. */
  public boolean finish() throws IOException {
    if (rows > 0) {
      endGroup();
    }
    ThriftWriter footer =
        new ThriftWriter().open().i32(1, 1).list(2, ThriftWriter.STRUCT, columns.size() + 1);
    footer.open().string(4, "rows").i32(5, columns.size()).end();
    columns.forEach(column -> column.describe(footer));
    footer
        .i64(3, groups.stream().mapToLong(Group::rows).sum())
        .list(4, ThriftWriter.STRUCT, groups.size());
    long offset = MAGIC.length;
    for (Group group : groups) {
      long start = offset;
      footer.open().list(1, ThriftWriter.STRUCT, columns.size());
      for (int i = 0; i < columns.size(); i++) {
        long size = group.sizes().get(i);
        footer.open().i64(2, offset).struct(3).i32(1, columns.get(i).physicalType());
        footer
            .list(2, ThriftWriter.I32, 2)
            .number(PlainColumn.PLAIN)
            .number(PlainColumn.RUN_LENGTH);
        footer.list(3, ThriftWriter.BINARY, 1).text(columns.get(i).name()).i32(4, UNCOMPRESSED);
        footer.i64(5, group.rows()).i64(6, size).i64(7, size).i64(9, offset).end().end();
        offset += size;
      }
      footer.i64(2, offset - start).i64(3, group.rows()).end();
    }
    byte[] encoded = footer.end().toBytes();
    out.write(encoded);
    out.write(littleEndian(encoded.length));
    out.write(MAGIC);
    out.flush();
    return !groups.isEmpty();
  }

  static byte[] littleEndian(int value) {
    return ByteBuffer.allocate(Integer.BYTES).putInt(Integer.reverseBytes(value)).array();
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
