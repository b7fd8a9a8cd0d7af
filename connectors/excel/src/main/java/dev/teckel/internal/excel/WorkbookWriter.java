package dev.teckel.internal.excel;

import com.fasterxml.aalto.stax.OutputFactoryImpl;
import dev.teckel.internal.connector.WorkbookFormat;
import dev.teckel.spi.ConnectorContext;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes the parts of an {@code .xlsx} file. The same sheets always give the same bytes. */
final class WorkbookWriter {
  static final String MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

  private static final String PACKAGE = "http://schemas.openxmlformats.org/package/2006/";
  private static final String LINKS =
      "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  private static final int QUICK_COMPRESSION = 2;

  /** The ids below it are those of built-in formats. */
  private static final int FIRST_FORMAT = 164;

  private final ZipOutputStream zip;
  private final List<String> formats = new ArrayList<>();

  private WorkbookWriter(ZipOutputStream zip) {
    this.zip = zip;
  }

  static void write(List<WorkbookFormat.Sheet> sheets, Path file, ConnectorContext run)
      throws IOException {
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file), 1 << 16))) {
      zip.setLevel(QUICK_COMPRESSION);
      WorkbookWriter book = new WorkbookWriter(zip);
      book.writeIndex(sheets);
      for (int i = 1; i <= sheets.size(); i++) {
        book.start("xl/worksheets/sheet" + i + ".xml");
        XMLStreamWriter xml = new OutputFactoryImpl().createXMLStreamWriter(zip, "UTF-8");
        new SheetWriter(sheets.get(i - 1), xml, book::style).write(run);
        xml.flush();
      }
      book.writeStyles();
    } catch (XMLStreamException failure) {
      throw failure.getCause() instanceof IOException own
          ? own
          : new IOException(failure.getMessage(), failure);
    }
  }

  /** The position of the style with a number format. Style 0 is plain, and 1 is bold. */
  private int style(String format) {
    if (!formats.contains(format)) {
      formats.add(format);
    }
    return formats.indexOf(format) + 2;
  }

  private void writeIndex(List<WorkbookFormat.Sheet> sheets) throws IOException {
    part(
        "[Content_Types].xml",
        "<Types xmlns='"
            + PACKAGE
            + "content-types'><Default Extension='rels' ContentType='application/vnd.openxmlformats-package.relationships+xml'/>"
            + type("workbook", "sheet.main")
            + type("styles", "styles")
            + each(sheets, i -> type("worksheets/sheet" + i, "worksheet"))
            + "</Types>");
    part("_rels/.rels", links(link(1, "officeDocument", "xl/workbook")));
    part(
        "xl/_rels/workbook.xml.rels",
        links(
            each(sheets, i -> link(i, "worksheet", "worksheets/sheet" + i))
                + link(sheets.size() + 1, "styles", "styles")));
    part(
        "xl/workbook.xml",
        "<workbook xmlns='"
            + MAIN
            + "' xmlns:r='"
            + LINKS
            + "'><bookViews><workbookView/></bookViews><sheets>"
            + each(
                sheets,
                i ->
                    "<sheet name='"
                        + attribute(sheets.get(i - 1).name())
                        + "' sheetId='"
                        + i
                        + "' r:id='rId"
                        + i
                        + "'/>")
            + "</sheets></workbook>");
  }

  private static String attribute(String text) {
    return CellText.escape(text)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace("\"", "&quot;")
        .replace("'", "&apos;");
  }

  private static String type(String part, String kind) {
    return "<Override PartName='/xl/"
        + part
        + ".xml' ContentType='application/vnd.openxmlformats-officedocument.spreadsheetml."
        + kind
        + "+xml'/>";
  }

  private static String links(String links) {
    return "<Relationships xmlns='" + PACKAGE + "relationships'>" + links + "</Relationships>";
  }

  private static String link(int id, String type, String part) {
    return "<Relationship Id='rId"
        + id
        + "' Type='"
        + LINKS
        + "/"
        + type
        + "' Target='"
        + part
        + ".xml'/>";
  }

  /** A text for each item, by its position from 1. */
  private static String each(List<?> items, IntFunction<String> text) {
    return IntStream.rangeClosed(1, items.size()).mapToObj(text).collect(Collectors.joining());
  }

  private void writeStyles() throws IOException {
    String font = "<sz val='11'/><name val='Calibri'/></font>";
    String numberFormats =
        each(
            formats,
            i ->
                "<numFmt numFmtId='"
                    + (FIRST_FORMAT + i - 1)
                    + "' formatCode='"
                    + formats.get(i - 1)
                    + "'/>");
    part(
        "xl/styles.xml",
        "<styleSheet xmlns='"
            + MAIN
            + "'>"
            + (formats.isEmpty()
                ? ""
                : "<numFmts count='" + formats.size() + "'>" + numberFormats + "</numFmts>")
            + "<fonts count='2'><font>"
            + font
            + "<font><b/>"
            + font
            + "</fonts>"
            + "<fills count='2'><fill><patternFill patternType='none'/></fill><fill><patternFill patternType='gray125'/></fill></fills>"
            + "<borders count='1'><border><left/><right/><top/><bottom/><diagonal/></border></borders>"
            + "<cellStyleXfs count='1'><xf numFmtId='0' fontId='0' fillId='0' borderId='0'/></cellStyleXfs>"
            + "<cellXfs count='"
            + (formats.size() + 2)
            + "'>"
            + cellStyle(0, 0)
            + cellStyle(0, 1)
            + each(formats, i -> cellStyle(FIRST_FORMAT + i - 1, 0))
            + "</cellXfs><cellStyles count='1'><cellStyle name='Normal' xfId='0' builtinId='0'/></cellStyles></styleSheet>");
  }

  private static String cellStyle(int format, int font) {
    return "<xf numFmtId='"
        + format
        + "' fontId='"
        + font
        + "' fillId='0' borderId='0' xfId='0' applyNumberFormat='1' applyFont='1'/>";
  }

  /** Some readers know only double quotes around attributes. */
  private void part(String name, String xml) throws IOException {
    start(name);
    zip.write(
        ("<?xml version='1.0' encoding='UTF-8' standalone='yes'?>\n" + xml)
            .replace('\'', '"')
            .getBytes(StandardCharsets.UTF_8));
  }

  private void start(String name) throws IOException {
    ZipEntry entry = new ZipEntry(name);
    entry.setTimeLocal(LocalDate.of(2000, 1, 1).atStartOfDay());
    zip.putNextEntry(entry);
  }
}
