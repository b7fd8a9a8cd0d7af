package dev.teckel.internal.excel;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.files.read.csv.Transcript;
import dev.teckel.internal.files.read.option.CellRange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipException;
import javax.xml.stream.XMLStreamException;

/** Walks the stored rows of a sheet, each cell as its field of a {@link Transcript}. */
final class SheetCursor implements AutoCloseable {
  static final byte[] NOTHING = {};

  private static final byte[] UNCALCULATED = CellText.bare(Transcript.UNCALCULATED);

  private final XmlPart xml;
  private final SharedStrings strings;
  private final List<CellStyle> styles;
  private final boolean from1904;
  private final boolean distrustsZeros;
  private final List<CellRange> tallCells = new ArrayList<>();
  private final byte[][] cells = new byte[CellRange.COLUMNS + 1][];
  private int row;
  private int last;
  private boolean zeroResults;
  private boolean otherResults;

  /** With {@code distrustsZeros}, a formula whose result is 0 counts as not calculated. */
  SheetCursor(
      XmlPart xml,
      SharedStrings strings,
      List<CellStyle> styles,
      boolean from1904,
      boolean distrustsZeros) {
    this.strings = strings;
    this.styles = styles;
    this.distrustsZeros = distrustsZeros;
    this.from1904 = from1904;
    Arrays.fill(cells, NOTHING);
    this.xml = xml;
  }

  boolean next() throws IOException, XMLStreamException {
    Arrays.fill(cells, 0, last + 1, NOTHING);
    last = 0;
    while (xml.nextWithin(0)) {
      if (xml.name().equals("row") && xml.depth() == 3) {
        readRow();
        return true;
      }
      if (xml.name().equals("mergeCell") && xml.attribute("ref").contains(":")) {
        CellRange merged = CellRange.parse(xml.attribute("ref"));
        if (merged.bottom() > merged.top()) {
          tallCells.add(merged);
        }
      }
    }
    return false;
  }

  private void readRow() throws IOException, XMLStreamException {
    String number = xml.attribute("r");
    int previous = row;
    row = number.isEmpty() ? row + 1 : Integer.parseInt(number);
    if (row <= previous || row > CellRange.ROWS) {
      throw new ZipException("row " + row + " follows row " + previous);
    }
    long bytes = 0;
    for (int own = xml.depth(); xml.nextWithin(own); ) {
      if (xml.name().equals("c")) {
        readCell();
        bytes += cells[last].length;
        if (bytes > Limits.FIELD_BYTES) {
          throw new ZipException("row " + row + " holds more than 64 MiB");
        }
      }
    }
  }

  private void readCell() throws IOException, XMLStreamException {
    int column = last + 1;
    String type = "n";
    CellStyle style = CellStyle.GENERAL;
    for (int i = 0, count = xml.attributes(); i < count; i++) {
      switch (xml.attributeName(i)) {
        case "r" -> column = xml.attributeAsColumn(i);
        case "t" -> type = xml.attributeAsWord(i);
        case "s" -> style = style(xml.attributeAsInt(i));
        default -> {}
      }
    }
    if (column <= last || column > CellRange.COLUMNS) {
      throw new ZipException("the cells of row " + row + " are out of order");
    }
    last = column;
    String stored = null;
    boolean formula = false;
    for (int own = xml.depth(); xml.nextWithin(own); ) {
      switch (xml.name()) {
        case "v" -> stored = xml.text();
        case "is" -> stored = xml.richText();
        case "f" -> formula = true;
        default -> {}
      }
    }
    boolean isText = type.equals("str") || type.equals("inlineStr");
    if (stored == null || (stored.isEmpty() && !isText)) {
      cells[column] = formula ? UNCALCULATED : NOTHING;
      return;
    }
    boolean zero = formula && stored.equals("0") && type.equals("n");
    zeroResults |= zero;
    otherResults |= formula && !zero;
    cells[column] =
        zero && distrustsZeros
            ? UNCALCULATED
            : isText ? CellText.text(CellText.unescape(stored)) : field(type, stored, style);
  }

  private CellStyle style(int position) throws ZipException {
    if (position < 0 || position >= Math.max(1, styles.size())) {
      throw new ZipException("a cell of row " + row + " has a style that the workbook lacks");
    }
    return styles.isEmpty() ? CellStyle.GENERAL : styles.get(position);
  }

  private byte[] field(String type, String stored, CellStyle style) throws IOException {
    return switch (type) {
      case "n" -> CellText.number(stored, style, from1904);
      case "s" -> strings.get(Integer.parseInt(stored.strip()));
      case "b" ->
          CellText.bare(stored.equals("0") || stored.equalsIgnoreCase("false") ? "false" : "true");
      case "d" -> CellText.isoDate(stored, style);
      case "e" -> CellText.bare("#" + stored.replaceAll("[^\\w/!?:]", ""));
      default -> throw new ZipException("a cell of row " + row + " has the type `" + type + "`");
    };
  }

  /** The number of the row, from 1. */
  int row() {
    return row;
  }

  /** The column after which the row has no cell. */
  int last() {
    return last;
  }

  byte[] cell(int column) {
    return cells[column];
  }

  void set(int column, byte[] field) {
    cells[column] = field;
    last = Math.max(last, column);
  }

  /** Whether a cell shows anything, which an empty text does not. */
  boolean shows(int column) {
    return cells[column].length > 2 || (cells[column].length > 0 && cells[column][0] != '"');
  }

  /** The first column between two in which the row shows anything, or 0. */
  int firstShown(int left, int right) {
    for (int column = left; column <= Math.min(right, last); column++) {
      if (shows(column)) {
        return column;
      }
    }
    return 0;
  }

  /** The merged cells that span rows. A sheet names them only after its last row. */
  List<CellRange> tallCells() {
    return tallCells;
  }

  /** Whether some formula gave 0. */
  boolean hasZeroResults() {
    return zeroResults;
  }

  boolean hasOtherResults() {
    return otherResults;
  }

  @Override
  public void close() throws IOException {
    xml.close();
  }
}
