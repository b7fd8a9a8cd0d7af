package dev.teckel.internal.excel;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.excel.SheetCopy.Layout;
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
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import javax.xml.stream.XMLStreamException;

/**
 * Copies an input's sheet to a {@link Transcript}. Only the end of a sheet tells its width and its
 * merged cells, so the first rows give a guess, and a sheet that proves otherwise is copied again.
 */
final class SheetReader {
  private static final int SAMPLE_ROWS = 200;
  private static final int MOST_NOTES = 30;
  private static final int CHUNKS_AT_ONCE = 16;
  private static final int LONGEST_CHUNK_TEXT = 8 * SheetChunks.CHUNK_BYTES;
  private static final byte[] OLD_SIGNATURE = {(byte) 0xD0, (byte) 0xCF, 0x11, (byte) 0xE0};

  private record Chunk(SheetCopy copy, ByteArrayOutputStream text) {}

  private final OpeningInput reading;
  private final InputFile file;
  private final SheetOptions options;

  private final WorkbookFile book;
  private final SharedStrings strings;
  private final List<CellStyle> styles;

  private SheetReader(
      OpeningInput reading, InputFile file, WorkbookFile book, SharedStrings strings)
      throws IOException, XMLStreamException {
    this.reading = reading;
    this.file = file;
    this.book = book;
    this.strings = strings;
    options = reading.options().sheet();

    styles = CellStyle.allOf(book);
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

  /** The part of the sheet that is named, or else of the first, if the others hold only notes. */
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
    boolean besideNotes = filled.size() > 1;
    for (int i = 0; i < filled.size() && besideNotes; i++) {
      besideNotes = holdsTable(filled.get(i).part().orElseThrow()) == (i == 0);
    }
    if (besideNotes) {
      List<String> others = filled.stream().skip(1).map(WorkbookFile.Tab::name).toList();
      reading
          .findings()
          .add(
              file,
              new Findings.Finding(
                  "no table in " + InputProblems.list(others) + ", so that its first sheet is read",
                  ""));
    } else if (filled.size() > 1) {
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

  /** Whether two rows have several cells each, or there are more lines than notes would take. */
  private boolean holdsTable(String part) throws IOException, XMLStreamException {
    int lines = 0;
    int wide = 0;
    try (SheetCursor rows = cursor(book.read(part), false)) {
      while (wide < 2 && lines <= MOST_NOTES && rows.next()) {
        int first = rows.firstShown(1, CellRange.COLUMNS);
        lines += first > 0 ? 1 : 0;
        wide += first > 0 && rows.firstShown(first + 1, CellRange.COLUMNS) > 0 ? 1 : 0;
      }
    }
    return wide == 2 || lines > MOST_NOTES;
  }

  private boolean showsAnything(String part) throws IOException, XMLStreamException {
    try (SheetCursor rows = cursor(book.read(part), false)) {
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
    Layout guess = copy(part, new Layout(1, 0, List.of(), false), SAMPLE_ROWS, target).shown(book);
    SheetCopy copy = copyAll(part, guess, target);
    Layout found = copy.shown(book);
    if (!found.equals(guess)) {
      copy = copyAll(part, found, target);
    }
    if (copy.hasNotAvailable()) {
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
        new TextFile(reading, file, target, Compression.NONE, Files.size(target), 0),
        copy.hasFaults());
  }

  private SheetCopy copyAll(String part, Layout layout, Path target)
      throws IOException, XMLStreamException {
    try {
      if (layout.tallCells().isEmpty()) {
        return copyInChunks(part, layout, target);
      }
    } catch (SheetChunks.Unfit orDamaged) {
      reading.checkCancelled();
    }
    return copy(part, layout, Integer.MAX_VALUE, target);
  }

  private SheetCopy copy(String part, Layout layout, int mostRows, Path target)
      throws IOException, XMLStreamException {
    SheetCopy copy = new SheetCopy(reading, file, layout).fromTheTop();
    try (SheetCursor rows = cursor(book.read(part), layout.uncalculated());
        ByteSink sink = sink(target)) {
      copy.copy(rows, mostRows, sink, bytes -> requireBound(reading, file, bytes));
    }
    return copy;
  }

  private SheetCopy copyInChunks(String part, Layout layout, Path target) throws IOException {
    SheetCopy whole = new SheetCopy(reading, file, layout).fromTheTop();
    try (InputStream xml = book.bytes(part);
        ByteSink sink = sink(target)) {
      SheetChunks chunks = new SheetChunks(xml);
      for (List<byte[]> next = chunks.next(1); !next.isEmpty(); ) {
        List<byte[]> batch = next;
        List<byte[]> following = new ArrayList<>();
        // The first task unpacks the following batch meanwhile.
        List<Optional<Chunk>> copies =
            reading
                .workers()
                .map(
                    batch.size() + 1,
                    i -> {
                      try {
                        if (i > 0) {
                          return Optional.of(copyChunk(batch.get(i - 1), layout));
                        }
                        following.addAll(chunks.next(CHUNKS_AT_ONCE));
                        return Optional.empty();
                      } catch (IOException | XMLStreamException toBeWordedLater) {
                        throw new SheetChunks.Unfit();
                      }
                    });
        for (Chunk chunk : copies.stream().flatMap(Optional::stream).toList()) {
          if (!whole.append(chunk.copy(), chunk.text().toByteArray(), sink)) {
            throw new SheetChunks.Unfit();
          }
        }
        requireBound(reading, file, whole.bytes());
        next = following;
      }
    }
    return whole;
  }

  private Chunk copyChunk(byte[] xml, Layout layout) throws IOException, XMLStreamException {
    Chunk chunk = new Chunk(new SheetCopy(reading, file, layout), new ByteArrayOutputStream());
    try (SheetCursor rows =
            cursor(new XmlPart(new ByteArrayInputStream(xml)), layout.uncalculated());
        ByteSink sink = new ByteSink(chunk.text(), cause -> reading.cannotCopy(file, cause))) {
      chunk
          .copy()
          .copy(
              rows,
              Integer.MAX_VALUE,
              sink,
              bytes -> {
                if (bytes > LONGEST_CHUNK_TEXT) {
                  throw new SheetChunks.Unfit();
                }
              });
    }
    return chunk;
  }

  private SheetCursor cursor(XmlPart xml, boolean distrustsZeros) {
    return new SheetCursor(xml, strings, styles, book.isFrom1904(), distrustsZeros);
  }

  private ByteSink sink(Path target) {
    return ByteSink.replacing(target, cause -> reading.cannotCopy(file, cause));
  }
}
