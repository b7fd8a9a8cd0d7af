package dev.teckel.internal.jdbc.parquet;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/**
 * Steps through a file of flat columns that the run's engine wrote without compression. It is here
 * for the reason that {@link PlainParquet} is.
 */
public final class ParquetCursor implements Closeable {
  private static final Set<Encoding> KNOWN =
      EnumSet.of(Encoding.PLAIN, Encoding.RLE, Encoding.PLAIN_DICTIONARY, Encoding.RLE_DICTIONARY);

  /** The footer's length, and the word that ends a file. */
  private static final int TAIL = 8;

  private final FileMetaData footer;
  private final RandomAccessFile file;
  private final List<ColumnCursor> columns;
  private int nextGroup;
  private long leftInGroup;

  public ParquetCursor(Path path) throws IOException {
    footer = footer(path);
    columns = footer.getSchema().stream().skip(1).map(ColumnCursor::new).toList();
    file = new RandomAccessFile(path.toFile(), "r");
  }

  private static FileMetaData footer(Path path) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
      file.seek(file.length() - TAIL);
      byte[] footer = new byte[Integer.reverseBytes(file.readInt())];
      file.seek(file.length() - TAIL - footer.length);
      file.readFully(footer);
      return Util.readFileMetaData(new ByteArrayInputStream(footer));
    }
  }

  /** Whether a file has only the encodings and the units that are known here. */
  public static boolean canRead(Path path) throws IOException {
    FileMetaData footer = footer(path);
    return footer.getSchema().stream().skip(1).allMatch(ParquetCursor::isInMicroseconds)
        && footer.getRow_groups().stream()
            .flatMap(group -> group.getColumns().stream())
            .map(ColumnChunk::getMeta_data)
            .allMatch(ParquetCursor::isPlain);
  }

  private static boolean isInMicroseconds(SchemaElement column) {
    LogicalType type = column.getLogicalType();
    if (type != null && (type.isSetTIME() || type.isSetTIMESTAMP())) {
      return (type.isSetTIME() ? type.getTIME().getUnit() : type.getTIMESTAMP().getUnit())
          .isSetMICROS();
    }
    return column.getType() != Type.INT96
        && column.getConverted_type() != ConvertedType.TIME_MILLIS
        && column.getConverted_type() != ConvertedType.TIMESTAMP_MILLIS;
  }

  private static boolean isPlain(ColumnMetaData part) {
    return part.getCodec() == CompressionCodec.UNCOMPRESSED
        && KNOWN.containsAll(part.getEncodings())
        && part.getTotal_compressed_size() < Integer.MAX_VALUE / 2;
  }

  public ColumnCursor column(int position) {
    return columns.get(position);
  }

  /** Says whether there is another row, to which every column must then move. */
  public boolean next() throws IOException {
    while (leftInGroup == 0) {
      if (nextGroup == footer.getRow_groups().size()) {
        return false;
      }
      RowGroup group = footer.getRow_groups().get(nextGroup++);
      leftInGroup = group.getNum_rows();
      for (int i = 0; i < columns.size() && leftInGroup > 0; i++) {
        columns.get(i).load(file, group.getColumns().get(i).getMeta_data());
      }
    }
    leftInGroup--;
    return true;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
