package dev.teckel.internal.excel;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Cuts the XML of a sheet between rows, into documents that several cores can parse. A cut within a
 * comment or a value leaves a document that is not well-formed, so it cannot go unnoticed.
 */
final class SheetChunks {
  /** The sheet cannot be read in chunks, and is to be read in one piece. */
  static final class Unfit extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  static final int CHUNK_BYTES = 1 << 18;

  private static final byte[] ROWS = CellText.bare("<sheetData>");
  private static final byte[] BETWEEN_ROWS = CellText.bare("</row><row r=");
  private static final byte[] END = CellText.bare("</sheetData></worksheet>");

  private final InputStream source;
  private byte[] top = {};
  private byte[] rest = {};
  private boolean ended;

  SheetChunks(InputStream source) {
    this.source = source;
  }

  /** The next documents, which are fewer only at the end. */
  List<byte[]> next(int count) throws IOException {
    List<byte[]> documents = new ArrayList<>();
    while (documents.size() < count && !ended) {
      documents.add(next());
    }
    return documents;
  }

  private byte[] next() throws IOException {
    int start = top.length + rest.length;
    byte[] bytes = Arrays.copyOf(top, start + CHUNK_BYTES + END.length);
    System.arraycopy(rest, 0, bytes, top.length, rest.length);
    int end = start + source.readNBytes(bytes, start, CHUNK_BYTES);
    ended = end < start + CHUNK_BYTES;
    if (ended) {
      return Arrays.copyOf(bytes, end);
    }
    if (top.length == 0) {
      top = Arrays.copyOf(bytes, last(ROWS, bytes, end) + ROWS.length);
    }
    int cut = last(BETWEEN_ROWS, bytes, end) + "</row>".length();
    rest = Arrays.copyOfRange(bytes, cut, end);
    System.arraycopy(END, 0, bytes, cut, END.length);
    return Arrays.copyOf(bytes, cut + END.length);
  }

  private int last(byte[] wanted, byte[] bytes, int end) {
    for (int at = end - wanted.length; at >= top.length; at--) {
      if (bytes[at] == '<'
          && Arrays.equals(bytes, at, at + wanted.length, wanted, 0, wanted.length)) {
        return at;
      }
    }
    throw new Unfit();
  }
}
