package dev.teckel.internal.jdbc.parquet;

import dev.teckel.internal.common.Daemons;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/**
 * A Parquet file of flat columns, without compression, dictionaries or statistics.
 *
 * <p>It is written here, and not with parquet-java as in the exchange module, to keep a table's way
 * out of PostgreSQL near the speed of {@code \copy}. With the launcher's JVM options, that library
 * takes about 4.5 s of CPU for a million rows of seven columns, 1.2 s of them to start, where this
 * takes 0.4 s. It would also bring Hadoop's jars to every user of a database. The files live only
 * within a run, and only its engine reads them. Whatever needs more of Parquet should use the
 * library.
 */
public final class PlainParquet implements Closeable {
  private static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);

  /** An engine holds a few groups for each thread, and the footer of all. So they grow slowly. */
  private static final int GROUP_ROWS = 20_480;

  private static final int GROUPS_OF_A_SIZE = 1000;
  private static final int SIZES = 6;
  private static final int GROUP_BYTES = 32 << 20;

  private static final AtomicBoolean LOADED = new AtomicBoolean();

  private final OutputStream out;
  private final List<PlainColumn> columns = new ArrayList<>();
  private final List<RowGroup> groups = new ArrayList<>();
  private int groupRows = GROUP_ROWS;
  private int rows;
  private long bytes;
  private long offset = MAGIC.length;

  /** The columns are named {@code c0}, {@code c1} and so on. */
  public PlainParquet(Path file, List<DataType> types) throws IOException {
    this(new BufferedOutputStream(Files.newOutputStream(file)), types);
  }

  private PlainParquet(OutputStream out, List<DataType> types) throws IOException {
    types.forEach(type -> columns.add(new PlainColumn("c" + columns.size(), type)));
    this.out = out;
    out.write(MAGIC);
  }

  /**
   * Has another core load the classes of pages and footers, while this one logs in. The class-data
   * archive lacks many, since it holds one class of a name, and the table formats have them too.
   */
  public static void loadAhead() {
    if (!LOADED.getAndSet(true)) {
      Daemons.start("head-start", PlainParquet::writeNowhere);
    }
  }

  private static void writeNowhere() {
    try (PlainParquet rows =
        new PlainParquet(OutputStream.nullOutputStream(), List.of(SimpleType.TIMESTAMP))) {
      rows.column(0).addLong(0);
      rows.endRow(Long.BYTES);
      rows.finish();
    } catch (IOException | LinkageError runHasEnded) {
      // It only saves time.
    }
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
    if (++rows == groupRows || bytes >= GROUP_BYTES) {
      endGroup();
    }
  }

  private void endGroup() throws IOException {
    List<ColumnChunk> chunks = new ArrayList<>();
    long start = offset;
    for (PlainColumn column : columns) {
      long size = column.writePage(rows, out);
      chunks.add(
          new ColumnChunk(offset)
              .setMeta_data(
                  new ColumnMetaData(
                      column.physicalType(),
                      List.of(Encoding.PLAIN, Encoding.RLE),
                      List.of(column.name()),
                      CompressionCodec.UNCOMPRESSED,
                      rows,
                      size,
                      size,
                      offset)));
      offset += size;
    }
    groups.add(new RowGroup(chunks, offset - start, rows));
    groupRows = GROUP_ROWS * Math.min(SIZES, 1 + groups.size() / GROUPS_OF_A_SIZE);
    rows = 0;
    bytes = 0;
  }

  /** Completes the file, and says whether it has any row. */
  public boolean finish() throws IOException {
    if (rows > 0) {
      endGroup();
    }
    List<SchemaElement> schema = new ArrayList<>();
    schema.add(new SchemaElement("rows").setNum_children(columns.size()));
    columns.forEach(column -> schema.add(column.describe()));
    long total = groups.stream().mapToLong(RowGroup::getNum_rows).sum();
    ByteArrayOutputStream footer = new ByteArrayOutputStream();
    Util.writeFileMetaData(new FileMetaData(1, schema, total, groups), footer);
    footer.writeTo(out);
    out.write(littleEndian(footer.size()));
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
