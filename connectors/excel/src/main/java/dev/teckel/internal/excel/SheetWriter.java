package dev.teckel.internal.excel;

import dev.teckel.internal.connector.WorkbookFormat;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.option.CellRange;
import dev.teckel.internal.files.write.OutputProblems;
import dev.teckel.internal.runtime.json.JsonTree;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.ConnectorContext;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;

/**
 * Writes an output's rows as a sheet. Text is never a formula, and a value that a cell's number
 * would change is written as text.
 */
final class SheetWriter {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  private static final int LONGEST_TEXT = 32_767;
  private static final int MOST_DECIMALS = 30;
  private static final int SAMPLE_ROWS = 100;
  private static final int NARROWEST = 8;
  private static final int WIDEST = 60;
  private static final int NANOS_PER_MILLI = 1_000_000;
  private static final String BOLD = "1";

  /** A column, with its letters and the style of its numbers, which is empty for the plain one. */
  private record Target(String name, DataType type, String letters, String style) {
    boolean isMoment() {
      return type.isDateOrTimestamp() || type == SimpleType.TIME;
    }
  }

  private final WorkbookFormat.Sheet sheet;
  private final XMLStreamWriter xml;
  private final List<Target> columns = new ArrayList<>();
  private final Set<String> inexact = new LinkedHashSet<>();
  private int rows;
  private String row = "";

  /** {@code styles} gives the position of the style that has a number format. */
  SheetWriter(WorkbookFormat.Sheet sheet, XMLStreamWriter xml, ToIntFunction<String> styles) {
    this.sheet = sheet;
    this.xml = xml;
    for (StructType.Field field : sheet.schema().fields()) {
      String format = format(field.type());
      columns.add(
          new Target(
              field.name(),
              field.type(),
              CellRange.letters(columns.size() + 1),
              format.isEmpty() ? "" : Integer.toString(styles.applyAsInt(format))));
    }
  }

  private static String format(DataType type) {
    if (type instanceof DecimalType decimal && decimal.scale() > 0) {
      return "0." + "0".repeat(Math.min(decimal.scale(), MOST_DECIMALS));
    }
    if (type.isDateOrTimestamp()) {
      return type == SimpleType.DATE ? "yyyy-mm-dd" : "yyyy-mm-dd hh:mm:ss";
    }
    // Without a format, Excel shows twelve digits as 1.2E+11.
    return type == SimpleType.TIME ? "hh:mm:ss" : type == SimpleType.LONG ? "0" : "";
  }

  void write(ConnectorContext run) throws IOException, XMLStreamException {
    writeTop();
    xml.writeStartElement("sheetData");
    if (sheet.header()) {
      startRow();
      for (Target column : columns) {
        text(column, column.name(), BOLD);
      }
      xml.writeEndElement();
    }
    try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), sheet.rows())) {
      while (json.nextToken() != null) {
        run.checkCancelled();
        startRow();
        for (int i = 0; json.nextToken() == JsonToken.PROPERTY_NAME; i++) {
          if (json.nextToken() != JsonToken.VALUE_NULL) {
            value(columns.get(i), json);
          }
        }
        xml.writeEndElement();
      }
    }
    xml.writeEndElement();
    xml.writeEndElement();
    if (!inexact.isEmpty()) {
      run.report(
          Diagnostic.note(
              "output `"
                  + sheet.origin().asset()
                  + "` writes some values of "
                  + InputProblems.list(List.copyOf(inexact))
                  + " as text, since Excel's numbers and dates would change them"));
    }
  }

  private void writeTop() throws IOException, XMLStreamException {
    long count;
    try (Stream<String> lines = Files.lines(sheet.rows())) {
      count = lines.limit(CellRange.ROWS + 1).count() + (sheet.header() ? 1 : 0);
    }
    if (count > CellRange.ROWS) {
      throw refusal(
          ErrorCode.LIMIT,
          "has more than the 1,048,576 rows that a sheet holds, counting the header",
          "filter or group the rows, or write CSV or Parquet");
    }
    xml.writeStartDocument("UTF-8", "1.0");
    xml.writeStartElement("worksheet");
    xml.writeDefaultNamespace(WorkbookWriter.MAIN);
    empty(
        "dimension",
        "ref",
        new CellRange(1, 1, (int) Math.max(1, count), columns.size()).toString());
    if (sheet.header()) {
      xml.writeStartElement("sheetViews");
      xml.writeStartElement("sheetView");
      xml.writeAttribute("workbookViewId", "0");
      empty(
          "pane",
          "ySplit",
          "1",
          "topLeftCell",
          "A2",
          "activePane",
          "bottomLeft",
          "state",
          "frozen");
      xml.writeEndElement();
      xml.writeEndElement();
    }
    xml.writeStartElement("cols");
    int[] widths = widths();
    for (int i = 1; i <= widths.length; i++) {
      empty(
          "col",
          "min",
          Integer.toString(i),
          "max",
          Integer.toString(i),
          "width",
          Integer.toString(Math.min(widths[i - 1] + 2, WIDEST)),
          "customWidth",
          "1");
    }
    xml.writeEndElement();
  }

  /** Excel shows a date or a number that is too wide for its column as ####. */
  private int[] widths() {
    int[] widths =
        columns.stream()
            .mapToInt(
                column ->
                    Math.max(
                        NARROWEST,
                        Math.max(column.name().length(), format(column.type()).length())))
            .toArray();
    try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), sheet.rows())) {
      for (int sampled = 0; sampled < SAMPLE_ROWS && json.nextToken() != null; sampled++) {
        for (int i = 0; json.nextToken() == JsonToken.PROPERTY_NAME; i++) {
          json.nextToken();
          widths[i] = Math.max(widths[i], json.getStringLength());
          json.skipChildren();
        }
      }
    }
    return widths;
  }

  /** {@code attributes} are names and values in turn. */
  private void empty(String name, String... attributes) throws XMLStreamException {
    xml.writeEmptyElement(name);
    for (int i = 0; i < attributes.length; i += 2) {
      xml.writeAttribute(attributes[i], attributes[i + 1]);
    }
  }

  private void startRow() throws XMLStreamException {
    row = Integer.toString(++rows);
    xml.writeStartElement("row");
    xml.writeAttribute("r", row);
  }

  private void value(Target column, JsonParser json) throws XMLStreamException {
    JsonToken token = json.currentToken();
    String text =
        token.isStructStart() || column.type() == SimpleType.VARIANT
            ? JsonTree.textAt(json)
            : json.getString();
    Optional<String> number =
        column.isMoment()
            ? serial(column.type(), text)
            : Optional.of(text)
                .filter(
                    digits ->
                        column.type().isNumeric()
                            && token.isNumeric()
                            && holds(column.type(), digits));
    if (column.type() == SimpleType.BOOLEAN) {
      cell(column, "b", "", token == JsonToken.VALUE_TRUE ? "1" : "0");
    } else if (number.isPresent()) {
      cell(column, "n", column.style(), number.get());
    } else {
      if (column.isMoment() || column.type().isNumeric()) {
        inexact.add(column.name());
      }
      text(column, text, "");
    }
  }

  /** Excel keeps 15 digits. */
  private static boolean holds(DataType type, String number) {
    if (type.isFloating() || number.length() <= CellText.EXACT_DIGITS) {
      return true;
    }
    BigDecimal value = new BigDecimal(number).stripTrailingZeros();
    return value.precision() - Math.min(0, value.scale()) <= CellText.EXACT_DIGITS;
  }

  /** Nothing if it is before March 1900, where programs count days differently, or too fine. */
  private static Optional<String> serial(DataType type, String iso) {
    boolean dated = type != SimpleType.TIME;
    long day =
        dated
            ? LocalDate.parse(iso.substring(0, "yyyy-mm-dd".length())).toEpochDay()
                - CellText.EPOCH.toEpochDay()
            : 0;
    long nanos =
        type == SimpleType.DATE
            ? 0
            : LocalTime.parse(iso.substring(dated ? "yyyy-mm-dd".length() + 1 : 0).replace("Z", ""))
                .toNanoOfDay();
    if ((dated && day < CellText.MARCH_1900) || nanos % NANOS_PER_MILLI != 0) {
      return Optional.empty();
    }
    return Optional.of(
        nanos == 0
            ? Long.toString(day)
            : Double.toString(day + (double) nanos / NANOS_PER_MILLI / CellText.DAY_MILLIS));
  }

  private void startCell(Target column, String type, String style) throws XMLStreamException {
    xml.writeStartElement("c");
    xml.writeAttribute("r", column.letters() + row);
    if (!style.isEmpty()) {
      xml.writeAttribute("s", style);
    }
    xml.writeAttribute("t", type);
  }

  private void cell(Target column, String type, String style, String value)
      throws XMLStreamException {
    startCell(column, type, style);
    xml.writeStartElement("v");
    xml.writeCharacters(value);
    xml.writeEndElement();
    xml.writeEndElement();
  }

  private void text(Target column, String value, String style) throws XMLStreamException {
    if (value.length() > LONGEST_TEXT) {
      throw refusal(
          ErrorCode.LIMIT,
          "has a text of "
              + value.length()
              + " characters in row "
              + row
              + " of the column `"
              + column.name()
              + "`, and a cell holds 32,767",
          "cut it with `substring`, or write CSV or Parquet");
    }
    startCell(column, "inlineStr", style);
    xml.writeStartElement("is");
    xml.writeStartElement("t");
    if (value.trim().length() < value.length() || value.indexOf('\n') >= 0) {
      xml.writeAttribute("xml", XMLConstants.XML_NS_URI, "space", "preserve");
    }
    xml.writeCharacters(CellText.escape(value));
    xml.writeEndElement();
    xml.writeEndElement();
    xml.writeEndElement();
  }

  private TeckelException refusal(ErrorCode code, String fault, String help) {
    return OutputProblems.failed(sheet.origin(), code, fault, help);
  }
}
