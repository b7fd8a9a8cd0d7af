package dev.teckel.internal.excel;

import dev.teckel.internal.connector.WorkbookFormat;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.ConnectorContext;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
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
  private static final int ROWS_IN_MEMORY = 1000;
  private static final int QUICK_COMPRESSION = 2;
  private static final int NANOS_PER_MILLI = 1_000_000;
  private static final Pattern UNSAFE =
      Pattern.compile("_(?=x\\p{XDigit}{4})|[\\x00-\\x08\\x0B-\\x1F\\uFFFE\\uFFFF]");

  private final WorkbookFormat.Sheet sheet;
  private final Worksheet cells;
  private final Set<String> inexact = new LinkedHashSet<>();
  private int row;

  private SheetWriter(WorkbookFormat.Sheet sheet, Worksheet cells) {
    this.sheet = sheet;
    this.cells = cells;
  }

  static void write(List<WorkbookFormat.Sheet> sheets, Path file, ConnectorContext run)
      throws IOException {
    try (OutputStream bytes = new BufferedOutputStream(Files.newOutputStream(file))) {
      Workbook book = new Workbook(bytes, "Teckel", null);
      book.setCompressionLevel(QUICK_COMPRESSION);
      for (WorkbookFormat.Sheet sheet : sheets) {
        new SheetWriter(sheet, book.newWorksheet(sheet.name())).write(run);
      }
      book.finish();
    }
  }

  private void write(ConnectorContext run) throws IOException {
    List<StructType.Field> columns = sheet.schema().fields();
    for (int column = 0; column < columns.size(); column++) {
      DataType type = columns.get(column).type();
      // Excel shows a date that is too wide for its column as ####.
      if (type.isDateOrTimestamp()) {
        cells.width(
            column,
            Math.min(
                Worksheet.MAX_COL_WIDTH,
                Math.max(columns.get(column).name().length(), format(type).length()) + 3));
      }
      if (sheet.header()) {
        text(column, columns.get(column).name());
        cells.style(0, column).bold().set();
      }
    }
    if (sheet.header()) {
      cells.freezePane(0, 1);
      row++;
    }
    try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), sheet.rows())) {
      for (; json.nextToken() != null; row++) {
        if (row == Worksheet.MAX_ROWS) {
          throw refusal(
              ErrorCode.LIMIT,
              "has more than the 1,048,576 rows that a sheet holds, counting the header",
              "filter or group the rows, or write CSV or Parquet");
        }
        for (int column = 0; json.nextToken() == JsonToken.PROPERTY_NAME; column++) {
          if (json.nextToken() != JsonToken.VALUE_NULL) {
            value(column, columns.get(column).type(), json);
          }
        }
        if (row % ROWS_IN_MEMORY == ROWS_IN_MEMORY - 1) {
          run.checkCancelled();
          cells.flush();
        }
      }
    }
    cells.finish();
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

  private void value(int column, DataType type, JsonParser json) {
    JsonToken token = json.currentToken();
    if (token.isStructStart() || type == SimpleType.VARIANT) {
      text(column, asJson(json));
    } else if (token.isBoolean()) {
      cells.value(row, column, token == JsonToken.VALUE_TRUE);
    } else if (type.isNumeric() && token.isNumeric() && holds(type, json)) {
      cells.value(
          row,
          column,
          type.isWhole() ? (Number) json.getLongValue() : (Number) json.getDoubleValue());
      if (type instanceof DecimalType decimal && decimal.scale() > 0) {
        cells.style(row, column).format("0." + "0".repeat(Math.min(decimal.scale(), 30))).set();
      }
    } else if (!(type.isDateOrTimestamp() || type == SimpleType.TIME)
        || !moment(column, type, json.getString())) {
      if (type.isNumeric() || type.isDateOrTimestamp() || type == SimpleType.TIME) {
        inexact.add(sheet.schema().fields().get(column).name());
      }
      text(column, json.getString());
    }
  }

  private static boolean holds(DataType type, JsonParser number) {
    return type.isFloating()
        || number.getStringLength() <= CellText.EXACT_DIGITS
        || (!type.isWhole()
            && number.getDecimalValue().stripTrailingZeros().precision() <= CellText.EXACT_DIGITS)
        || number.getString().matches("-\\d{15}");
  }

  private static String asJson(JsonParser json) {
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
      int depth = 0;
      do {
        JsonToken token = depth == 0 ? json.currentToken() : json.nextToken();
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        if (token.isNumeric()) {
          copy.writeNumber(json.getString());
        } else {
          copy.copyCurrentEvent(json);
        }
      } while (depth > 0);
    }
    return text.toString();
  }

  /** False if it is before March 1900, where programs count days differently, or too fine. */
  private boolean moment(int column, DataType type, String iso) {
    LocalDateTime moment =
        type == SimpleType.TIME
            ? CellText.EPOCH.atTime(LocalTime.parse(iso))
            : type == SimpleType.DATE
                ? LocalDate.parse(iso).atStartOfDay()
                : LocalDateTime.parse(iso.replace("Z", ""));
    long day = moment.toLocalDate().toEpochDay() - CellText.EPOCH.toEpochDay();
    if ((day < CellText.MARCH_1900 && type != SimpleType.TIME)
        || moment.toLocalTime().toNanoOfDay() % NANOS_PER_MILLI != 0) {
      return false;
    }
    long millis = moment.toLocalTime().toNanoOfDay() / NANOS_PER_MILLI;
    cells.value(
        row,
        column,
        millis == 0 ? (Number) day : (Number) (day + (double) millis / CellText.DAY_MILLIS));
    cells.style(row, column).format(format(type)).set();
    return true;
  }

  private static String format(DataType type) {
    return type == SimpleType.DATE
        ? "yyyy-mm-dd"
        : type == SimpleType.TIME ? "hh:mm:ss" : "yyyy-mm-dd hh:mm:ss";
  }

  private void text(int column, String value) {
    if (value.length() > LONGEST_TEXT) {
      throw refusal(
          ErrorCode.LIMIT,
          "has a text of "
              + value.length()
              + " characters in row "
              + (row + 1)
              + " of the column `"
              + sheet.schema().fields().get(column).name()
              + "`, and a cell holds 32,767",
          "cut it with `substring`, or write CSV or Parquet");
    }
    cells.inlineString(row, column, escape(value));
  }

  /** The library would drop the characters that XML cannot hold. */
  private static String escape(String value) {
    for (int i = 0; i < value.length(); i++) {
      char next = value.charAt(i);
      if (next < ' ' || next == '_' || next >= '\uFFFE') {
        return UNSAFE
            .matcher(value)
            .replaceAll(
                unsafe -> String.format(Locale.ROOT, "_x%04X_", (int) unsafe.group().charAt(0)));
      }
    }
    return value;
  }

  private TeckelException refusal(ErrorCode code, String fault, String help) {
    return TeckelException.failed(
        Diagnostic.error(code, "output `" + sheet.origin().asset() + "` " + fault)
            .at(sheet.origin())
            .withHelp(help));
  }
}
