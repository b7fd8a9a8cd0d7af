package dev.teckel.internal.jdbc.parquet;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Steps through the values of one column of a {@link ParquetCursor}. */
public final class ColumnCursor {
  private final Type type;
  private final boolean optional;

  /** The bytes of each value, or -1 where a length comes before each. */
  private final int width;

  private byte[] chunk = new byte[0];
  private int nextPage;
  private int leftInPage;
  private @Nullable Runs present;

  /** The page's booleans, or its places in the dictionary; nothing if its values are plain. */
  private @Nullable Runs numbers;

  private int[] dictionary = new int[0];
  private int nextPlain;
  private int start;
  private int length;

  ColumnCursor(SchemaElement column) {
    type = column.getType();
    optional = column.getRepetition_type() == FieldRepetitionType.OPTIONAL;
    width =
        switch (type) {
          case INT32, FLOAT -> Integer.BYTES;
          case INT64, DOUBLE -> Long.BYTES;
          case FIXED_LEN_BYTE_ARRAY -> column.getType_length();
          default -> -1;
        };
  }

  /** Reads the column's part of a row group. */
  void load(RandomAccessFile file, ColumnMetaData part) throws IOException {
    int size = Math.toIntExact(part.getTotal_compressed_size());
    if (size > chunk.length) {
      chunk = new byte[size];
    }
    long first = part.getDictionary_page_offset();
    file.seek(first > 0 ? Math.min(first, part.getData_page_offset()) : part.getData_page_offset());
    file.readFully(chunk, 0, size);
    nextPage = 0;
    leftInPage = 0;
  }

  /** Moves to the next row, and says whether it has a value. */
  public boolean next() throws IOException {
    while (leftInPage == 0) {
      openPage();
    }
    leftInPage--;
    if (present != null && present.next() == 0) {
      return false;
    }
    if (numbers == null) {
      nextPlain = moveTo(nextPlain);
    } else if (type == Type.BOOLEAN) {
      start = numbers.next();
    } else {
      moveTo(dictionary[numbers.next()]);
    }
    return true;
  }

  /** Gives the place after the value. */
  private int moveTo(int at) {
    length = width < 0 ? int32(at) : width;
    start = width < 0 ? at + Integer.BYTES : at;
    return start + length;
  }

  private void openPage() throws IOException {
    ByteArrayInputStream rest = new ByteArrayInputStream(chunk, nextPage, chunk.length - nextPage);
    PageHeader header = Util.readPageHeader(rest);
    int at = chunk.length - rest.available();
    nextPage = at + header.getCompressed_page_size();
    if (header.getType() == PageType.DICTIONARY_PAGE) {
      dictionary = new int[header.getDictionary_page_header().getNum_values()];
      for (int i = 0; i < dictionary.length; i++) {
        dictionary[i] = at;
        at = moveTo(at);
      }
      return;
    }
    if (header.getType() != PageType.DATA_PAGE) {
      throw new IOException("the engine wrote a page of Parquet's kind " + header.getType());
    }
    leftInPage = header.getData_page_header().getNum_values();
    if (optional) {
      present = new Runs(chunk, at + Integer.BYTES, 1);
      at += Integer.BYTES + int32(at);
    }
    Encoding encoding = header.getData_page_header().getEncoding();
    nextPlain = at;
    if (type == Type.BOOLEAN) {
      numbers =
          encoding == Encoding.PLAIN
              ? Runs.ofBits(chunk, at)
              : new Runs(chunk, at + Integer.BYTES, 1);
    } else {
      // A page of NULLs may end before the width.
      numbers =
          encoding == Encoding.PLAIN || at == nextPage ? null : new Runs(chunk, at + 1, chunk[at]);
    }
  }

  /** A boolean as 0 or 1, a whole number, days, microseconds, or the bits of a real number. */
  public long bits() {
    if (type == Type.BOOLEAN) {
      return start;
    }
    return width == Integer.BYTES
        ? int32(start)
        : (long) int32(start + Integer.BYTES) << 32 | (int32(start) & 0xFFFF_FFFFL);
  }

  /** Whether a number's digits are {@link #wide}, and not {@link #bits}. */
  public boolean isWide() {
    return type != Type.INT32 && type != Type.INT64;
  }

  public BigInteger wide() {
    return new BigInteger(chunk, start, length);
  }

  /** The bytes of a text or a binary value. */
  public int length() {
    return length;
  }

  public void copyTo(byte[] target, int at) {
    System.arraycopy(chunk, start, target, at, length);
  }

  public String text() {
    return new String(chunk, start, length, StandardCharsets.UTF_8);
  }

  private int int32(int at) {
    byte[] bytes = chunk;
    return (bytes[at] & 0xFF)
        | (bytes[at + 1] & 0xFF) << 8
        | (bytes[at + 2] & 0xFF) << 16
        | bytes[at + 3] << 24;
  }
}
