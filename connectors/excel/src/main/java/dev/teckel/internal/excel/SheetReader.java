package dev.teckel.internal.excel;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.files.read.Compression;
import dev.teckel.internal.files.read.Findings;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.OpeningInput;
import dev.teckel.internal.files.read.ZipArchive;
import dev.teckel.internal.files.read.csv.Transcript;
import dev.teckel.internal.files.read.option.CellRange;
import dev.teckel.internal.files.read.option.SheetOptions;
import dev.teckel.internal.files.read.text.ByteSink;
import dev.teckel.internal.files.read.text.TextFile;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.xml.stream.XMLStreamException;

/**
 * Copies an input's sheet to a {@link Transcript}. Only the end of a sheet tells its width and its
 * merged cells, so the first rows give a guess, and a sheet that proves otherwise is copied again.
 */
final class SheetReader {
  private static final int SAMPLE_ROWS = 200;
  private static final byte[] NOT_AVAILABLE = CellText.bare("#N/A");
  private static final byte[] OLD_SIGNATURE = {(byte) 0xD0, (byte) 0xCF, 0x11, (byte) 0xE0};

  /** What must be known of a sheet before its first row is copied. */
  private record Layout(int left, int right, List<CellRange> tallCells, boolean uncalculated) {}

  private final OpeningInput reading;
  private final InputFile file;
  private final SheetOptions options;
  private final CellRange block;
  private final WorkbookFile book;
  private final SharedStrings strings;
  private final List<CellStyle> styles;
  private final List<byte[]> nulls = new ArrayList<>();
  private long bytes;
  private boolean faults;
  private long notAvailable;

  private SheetReader(
      OpeningInput reading, InputFile file, WorkbookFile book, SharedStrings strings)
      throws IOException, XMLStreamException {
    this.reading = reading;
    this.file = file;
    this.book = book;
    this.strings = strings;
    options = reading.options().sheet();
    CellRange range = options.range();
    block = new CellRange(range.top(), Math.max(1, range.left()), range.bottom(), range.right());
    styles = CellStyle.allOf(book);
    options
        .nullValue()
        .ifPresent(word -> nulls.addAll(List.of(CellText.text(word), CellText.bare(word))));
  }

  static Transcript transcribe(OpeningInput reading, InputFile file) {
    try (WorkbookFile book =
            WorkbookFile.open(file.path(), size -> requireBound(reading, file, size));
        SharedStrings strings = new SharedStrings(reading::scratchFile)) {
      strings.load(book, reading::checkCancelled);
      SheetReader reader = new SheetReader(reading, file, book, strings);
      return reader.transcribe(reader.choose());
    } catch (IOException | XMLStreamException | IllegalArgumentException damage) {
      reading.checkCancelled();
      throw explain(reading.origin(), file, damage);
    }
  }

  private static void requireBound(OpeningInput reading, InputFile file, long unpacked) {
    reading.options().expansion().require(reading.origin(), file.display(), file.size(), unpacked);
  }

  private static TeckelException explain(Origin origin, InputFile file, Exception damage) {
    try (InputStream head = Files.newInputStream(file.path())) {
      if (Arrays.equals(head.readNBytes(OLD_SIGNATURE.length), OLD_SIGNATURE)) {
        return TeckelException.failed(
            InputProblems.badFile(
                    origin,
                    file.display(),
                    "it is an `.xls` workbook, or is protected by a password")
                .withHelp("save it as `.xlsx`, without a password"),
            damage);
      }
    } catch (IOException unreadable) {
      return InputProblems.unreadable(origin, file.display(), unreadable);
    }
    return ZipArchive.explain(
        origin,
        file.display(),
        "workbook in the `.xlsx` format",
        damage instanceof IOException own
            ? own
            : new IOException(String.valueOf(damage.getMessage()).replace('\n', ' '), damage));
  }

  /** The part of the sheet that is named, or else of the only one that shows anything. */
  private String choose() throws IOException, XMLStreamException {
    List<WorkbookFile.Tab> sheets =
        book.tabs().stream().filter(tab -> tab.part().isPresent()).toList();
    List<String> names = sheets.stream().map(WorkbookFile.Tab::name).toList();
    if (options.sheet().isPresent() || sheets.isEmpty()) {
      String wanted = options.sheet().orElse("1");
      return sheets.stream()
          .filter(tab -> tab.name().equalsIgnoreCase(wanted))
          .findFirst()
          .or(
              () ->
                  sheets.stream()
                      .filter(tab -> wanted.equals(Integer.toString(book.tabs().indexOf(tab) + 1)))
                      .findFirst())
          .flatMap(WorkbookFile.Tab::part)
          .orElseThrow(
              () ->
                  TeckelException.failed(
                      Names.suggest(
                          InputProblems.badFile(
                                  reading.origin(),
                                  file.display(),
                                  "it has no sheet `" + wanted + "`")
                              .withNote("it has " + InputProblems.list(names)),
                          wanted,
                          names)));
    }
    List<WorkbookFile.Tab> filled = new ArrayList<>();
    for (WorkbookFile.Tab tab : sheets) {
      if (tab.visible() && (sheets.size() == 1 || showsAnything(tab.part().orElseThrow()))) {
        filled.add(tab);
      }
    }
    if (filled.size() > 1) {
      throw TeckelException.failed(
          InputProblems.badFile(
                  reading.origin(),
                  file.display(),
                  "it has several sheets: "
                      + InputProblems.list(filled.stream().map(WorkbookFile.Tab::name).toList()))
              .withHelp(
                  "name one, as with `sheet: \""
                      + filled.get(0).name().replace("\"", "\\\"")
                      + "\"`"));
    }
    return (filled.isEmpty() ? sheets : filled).get(0).part().orElseThrow();
  }

  private boolean showsAnything(String part) throws IOException, XMLStreamException {
    try (SheetCursor rows = new SheetCursor(book, part, strings, styles, false)) {
      while (rows.next()) {
        if (rows.firstShown(1, CellRange.COLUMNS) > 0) {
          return true;
        }
      }
      return false;
    }
  }

  private Transcript transcribe(String part) throws IOException, XMLStreamException {
    Path target = reading.scratchFile();
    Layout guess = copy(part, new Layout(1, 0, List.of(), false), SAMPLE_ROWS, target);
    Layout found = copy(part, guess, Integer.MAX_VALUE, target);
    if (!found.equals(guess)) {
      copy(part, found, Integer.MAX_VALUE, target);
    }
    if (notAvailable > 0) {
      reading.findings().add(file, new Findings.Finding("cells of `#N/A`, which are NULL", ""));
    }
    if (!found.tallCells().isEmpty() && options.merged() == SheetOptions.Merged.DEFAULT) {
      reading
          .findings()
          .add(
              file,
              new Findings.Finding("merged cells, whose values go to each of their rows", ""));
    }
    return new Transcript(
        new TextFile(reading, file, target, Compression.NONE, Files.size(target), 0), faults);
  }

  /** Copies up to so many rows as if the sheet had one layout, and gives the one that they show. */
  private Layout copy(String part, Layout layout, int mostRows, Path target)
      throws IOException, XMLStreamException {
    MergedCells merged = new MergedCells(reading, file, layout.tallCells());
    int left = CellRange.COLUMNS;
    int right = 0;
    bytes = 0;
    faults = false;
    try (SheetCursor row = new SheetCursor(book, part, strings, styles, layout.uncalculated());
        ByteSink sink = ByteSink.replacing(target, cause -> reading.cannotCopy(file, cause))) {
      for (int lines = 0, rows = 0; rows < mostRows && row.next(); ) {
        reading.checkCancelled();
        merged.fill(row, block);
        int first =
            row.row() < block.top() || row.row() > block.bottom()
                ? 0
                : row.firstShown(block.left(), block.right());
        if (first > 0) {
          left = Math.min(left, first);
          for (int column = Math.min(row.last(), block.right()); column > right; column--) {
            right = row.shows(column) ? column : right;
          }
          for (lines++; lines < row.row(); lines++) {
            sink.write('\n');
          }
          write(row, layout, sink);
          rows++;
        }
      }
      left = options.range().left() > 0 ? block.left() : left;
      // XlsxWriter stores 0 for every formula, and leaves the rest to whoever opens the file.
      return new Layout(
          left,
          Math.max(right, leastRight(left)),
          row.tallCells(),
          book.awaitsCalculation() && row.hasOnlyZeroResults());
    }
  }

  /** Without a header, the options tell how many columns there are, even if the last are empty. */
  private int leastRight(int left) {
    if (reading.options().csv().header()) {
      return 0;
    }
    long declared =
        reading.options().schema().stream()
            .flatMap(schema -> schema.names().stream())
            .filter(name -> !reading.folderColumns().contains(name))
            .count();
    return block.right() < CellRange.COLUMNS
        ? block.right()
        : (int) Math.min(CellRange.COLUMNS, left + declared - 1);
  }

  private void write(SheetCursor row, Layout layout, ByteSink sink) {
    for (int column = layout.left(); column <= layout.right(); column++) {
      byte[] field = row.cell(column);
      if (field.length > 0 && !isNull(field)) {
        faults |= field[0] == '#';
        sink.write(field, 0, field.length);
      }
      sink.write(column < layout.right() ? ',' : '\n');
      bytes += field.length + 1;
    }
    sink.commit();
    // One long text may stand in every cell.
    requireBound(reading, file, bytes);
  }

  private boolean isNull(byte[] field) {
    for (int i = 0; i < nulls.size(); i++) {
      if (Arrays.equals(field, nulls.get(i))) {
        return true;
      }
    }
    boolean absent = field[0] == '#' && Arrays.equals(field, NOT_AVAILABLE);
    notAvailable += absent ? 1 : 0;
    return absent;
  }
}
