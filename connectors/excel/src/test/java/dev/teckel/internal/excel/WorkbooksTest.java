package dev.teckel.internal.excel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.api.JobBuilder;
import dev.teckel.api.Teckel;
import dev.teckel.internal.files.read.option.CellRange;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the conformance cases cannot hold: written workbooks, large ones, and several runs. */
class WorkbooksTest {
  private static final String BOOK = "{name: t, format: excel, path: b.xlsx, mode: overwrite}";
  private static final String JSON = "{name: t, format: json, path: out.json, mode: overwrite}";

  @TempDir Path folder;

  private JobBuilder job(String input, String outputs) {
    return Teckel.job()
        .baseDirectory(folder)
        .document(
            "p.yaml",
            "version: \"3.0\"\ninput: [{name: t, " + input + "}]\noutput: [" + outputs + "]");
  }

  private void write(String lines, String schema, String outputs) throws IOException {
    Files.writeString(folder.resolve("t.json"), lines);
    job("format: json, path: t.json, options: {schema: '" + schema + "'}", outputs).build().run();
  }

  private String read(String options) throws IOException {
    job("format: excel, path: b.xlsx, options: {" + options + "}", JSON).build().run();
    return Files.readString(folder.resolve("out.json"));
  }

  private static String sheet(String name) {
    return "{name: t, format: excel, path: b.xlsx, mode: overwrite, options: {sheet: '"
        + name
        + "'}}";
  }

  private String part(String name) throws IOException {
    try (ZipFile zip = new ZipFile(folder.resolve("b.xlsx").toFile())) {
      return new String(
          zip.getInputStream(zip.getEntry(name)).readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  /** Exchanges the rows of a written workbook, and gives it shared strings. */
  private void forge(String rows, String strings) throws IOException {
    write("", "s string", BOOK);
    Map<String, String> parts = new LinkedHashMap<>();
    for (String name : List.of("_rels/.rels", "xl/workbook.xml")) {
      parts.put(name, part(name));
    }
    parts.put(
        "xl/_rels/workbook.xml.rels",
        part("xl/_rels/workbook.xml.rels").replace("styles", "sharedStrings"));
    parts.put("xl/sharedStrings.xml", strings);
    parts.put(
        "xl/worksheets/sheet1.xml", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>");
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(folder.resolve("b.xlsx")))) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue().getBytes(StandardCharsets.UTF_8));
      }
    }
  }

  /** Writes a sheet of rows such as {@code a,1}, with a semicolon after each. */
  private void cells(String rows) throws IOException {
    StringBuilder xml = new StringBuilder();
    for (String row : rows.split(";", -1)) {
      xml.append("<row>");
      for (String cell : row.split(",", -1)) {
        xml.append(
            cell.matches("\\d*")
                ? "<c><v>" + cell + "</v></c>"
                : "<c t='" + (cell.startsWith("#") ? "e" : "str") + "'><v>" + cell + "</v></c>");
      }
      xml.append("</row>");
    }
    forge(xml.toString(), "<sst/>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "shop,sold;Ulm,1;Kiel,2;;region,target;North,30;South,40",
        "shop,sold;Ulm,1;Kiel,2;;;Targets;;region,target;North,30",
        "shop,sold,left;Ulm,1,5;Kiel,2,6;;region,target;North,30;South,40",
        "shop,town;A,Ulm;B,Kiel;;region,target;North,30;South,40",
        "shop,town;A,Ulm;B,Kiel;;shop,owner;A,Ann;B,Bob",
        "shop,sold;Ulm,1;Kiel,2;;Last year;shop,sold;Ulm,3;Kiel,4",
        "id,sold,left;1,1,5;2,2,6;;region,target;North,1;South,2;West,3",
        "shop,sold;Ulm,1;Kiel,2;Hof,3;;region,target,year;North,30,1;South,40,2"
      })
  void aSecondTableStopsTheRunUnlessARangeLeavesItOut(String rows) throws IOException {
    cells(rows);

    assertThatThrownBy(() -> read("")).hasMessageContaining("the header of another table");
    assertThat(read("range: 'A1:C3'").lines()).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          shop,sold;Ulm,1;;Kiel,2;Bonn,3;;Jena,4              | 4
          shop,town;A,Ulm;;B,Kiel;C,Bonn;;D,Jena;E,Hof        | 5
          shop,sold;Ulm,1;;Kiel,;Bonn,3;;Jena,NA;Hof,5        | 5
          shop,sold;Ulm,1;;shop,sold;Kiel,2                   | 2
          shop,code;Ulm,1;Hof,x;;Kiel,y;Bonn,3                | 4
          Account,12;Owner,Ann;;shop,sold,left;Ulm,1,2;Hof,3,4 | 2
          shop,sold;Ulm,1;Kiel,2;;Source: the shops           | 2
          """)
  void emptyRowsAloneMakeNoSecondTable(String rows, int count) throws IOException {
    cells(rows);

    assertThat(read("").lines()).hasSize(count);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Full name;Ann;Bob,call him;Cy;Di",
        "Full name;Ann;Bob;Cy;Di,call him",
        "name,sold;Ann,1;Bob,open,ask;Cy,3;Di,4",
        "name,town;Ann,Ulm;;Bob,Kiel,moved;Cy,Hof;Di,Jena",
        "name,sold;Ann,1;;Bob,,moved,twice;Cy,3;Di,4"
      })
  void aRowWithARemarkIsNotTakenForTheHeader(String rows) throws IOException {
    cells(rows);

    assertThatThrownBy(() -> read("")).hasMessageContaining("or a row with a remark");
    assertThat(read("skipRows: 0").lines()).hasSize(4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id,n;1,5;#N/A,#N/A;#N/A,#N/A         | 3
          id,n;1,5;,-;-,-;;Counted by hand     | 3
          id,n;1,5;;#N/A,#N/A                  | 2
          n;5;#N/A;-                           | 3
          #N/A;;id,n;1,5;,;,                   | 1
          """)
  void lastRowsOfNullsAreRows(String rows, int count) throws IOException {
    cells(rows);

    assertThat(read("nullValue: '-'").lines()).hasSize(count).noneMatch(row -> row.contains(":\""));
  }

  @ParameterizedTest
  @CsvSource({
    "9500000000000000, 9500000000000000",
    "-9007199254740994, -9007199254740994",
    "9007199254740993, '\"9007199254740993\"'"
  })
  void aLongWholeNumberBesideFractionsIsADoubleIfItKeepsItsDigits(String stored, String value)
      throws IOException {
    forge("<row><c><v>" + stored + "</v></c></row><row><c><v>0.5</v></c></row>", "<sst/>");

    String first =
        read("header: false").lines().findFirst().orElseThrow().replaceAll("^.{7}|}", "");
    assertThat(first.startsWith("\"") ? first : new BigDecimal(first).toBigInteger().toString())
        .isEqualTo(value);
  }

  @Test
  void aWholeNumberKeepsEveryStoredDigit() throws IOException {
    cells("id,key;1234567890123456789,12345678901234567891");

    assertThat(read(""))
        .isEqualTo("{\"id\":1234567890123456789,\"key\":\"12345678901234567891\"}\n");
  }

  @Test
  void everyValueComesBack() throws IOException {
    String schema = "s string, n long, m decimal(20,2), d date, at timestamp, c time, ok boolean";
    String lines =
        """
        {"s":"=1+1","n":1,"m":1.50,"d":"2024-02-29","at":"2024-03-01T10:30:00.25Z","c":"13:05:00","ok":true}
        {"s":" a\\r\\n\\u0001_x0041_ <&>😀 ","n":9007199254740993,"m":12345678901234567.89,"d":"1899-01-01","at":"2024-03-01T10:30:00.000001Z","c":null,"ok":false}
        {"s":"","n":null,"m":null,"d":"9999-12-31","at":"1900-03-01T00:00:00Z","c":"00:00:00","ok":null}
        """;
    write(lines, schema, BOOK);

    assertThat(read("schema: '" + schema + "'")).isEqualTo(lines);
    assertThat(part("xl/worksheets/sheet1.xml"))
        .contains(
            "<dimension ref=\"A1:G4\"",
            "<t>=1+1</t>",
            "xml:space=\"preserve\"",
            "<t>9007199254740993</t>")
        .doesNotContain("<f>");
  }

  @Test
  void anyDoubleAndAnyMillisecondComesBack() throws IOException {
    Random random = new Random(21);
    StringBuilder lines = new StringBuilder();
    for (int i = 0; i < 5000; i++) {
      double number =
          i % 2 == 0
              ? random.nextGaussian() * Math.pow(10, random.nextInt(40) - 20)
              : Math.scalb(1.0, random.nextInt(400) - 200);
      lines.append(
          "{\"x\":"
              + number
              + ",\"at\":\""
              + Instant.ofEpochMilli(random.nextLong(-2_000_000_000_000L, 200_000_000_000_000L))
              + "\"}\n");
    }
    write(lines.toString(), "x double, at timestamp", BOOK + ", " + JSON);
    String direct = Files.readString(folder.resolve("out.json"));

    assertThat(read("")).isEqualTo(direct);
  }

  @Test
  void sheetsShareAWorkbookAndNoneIsLost() throws IOException {
    write("{\"n\":1}", "n long", sheet("P&L") + ", " + sheet("Other"));
    assertThat(read("sheet: P&L")).isEqualTo(read("sheet: 2")).isEqualTo("{\"n\":1}\n");

    assertThatThrownBy(() -> write("{\"n\":2}", "n long", sheet("Other")))
        .hasMessageContaining("this run does not write its sheet `P&L`");
    assertThatThrownBy(() -> write("{\"n\":2}", "n long", sheet("Other") + ", " + sheet("OTHER")))
        .hasMessageContaining("give each a `sheet` of its own");
    assertThat(read("sheet: Other")).isEqualTo("{\"n\":1}\n");
  }

  @Test
  void whatASheetCannotHoldPublishesNothing() {
    assertThatThrownBy(
            () -> write("{\"n\":1}\n".repeat(CellRange.ROWS), "n long", BOOK + ", " + JSON))
        .hasMessageContaining("E-X-LIMIT")
        .hasMessageContaining("1,048,576 rows");
    assertThatThrownBy(() -> write("{\"s\":\"" + "x".repeat(32_768) + "\"}", "s string", BOOK))
        .hasMessageContaining("32768 characters in row 2 of the column `s`");
    assertThat(folder.toFile().list()).containsExactly("t.json");
  }

  @Test
  void stringsBeyondMemoryAreFoundInAnyOrder() throws IOException {
    List<Integer> order = new ArrayList<>(IntStream.range(0, 10_000).boxed().toList());
    String padding = "x".repeat(1000);
    String strings =
        order.stream()
            .map(
                i ->
                    "<si><r><t>"
                        + padding
                        + "</t></r><r><t>"
                        + i
                        + "</t></r><rPh><t>hint</t></rPh></si>")
            .collect(Collectors.joining("", "<sst>", "</sst>"));
    Collections.shuffle(order, new Random(21));
    forge(
        order.stream()
            .map(i -> "<row><c t='s'><v>" + i + "</v></c></row>")
            .collect(Collectors.joining()),
        strings);

    assertThat(read("header: false").replace(padding, "").lines())
        .isEqualTo(order.stream().map(i -> "{\"_c0\":\"" + i + "\"}").toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "<!-- </row><row r='7'> -->"})
  void aSheetOfManyChunksKeepsItsRowsAndTheirNumbers(String between) throws IOException {
    forge(
        IntStream.rangeClosed(1, 30_000)
            .mapToObj(
                i ->
                    "<row r='"
                        + 2 * i
                        + "'><c><v>"
                        + i
                        + "</v></c><c t='"
                        + (i == 29_999 ? "e'><v>#REF!" : "n'><v>0")
                        + "</v></c></row>"
                        + between)
            .collect(Collectors.joining()),
        "<sst/>");

    assertThatThrownBy(() -> read("header: false")).hasMessageContaining("row 59998 of `b.xlsx`");
    assertThat(
            read("header: false, nullValue: '#REF!'")
                .lines()
                .map(line -> line.replaceAll("^.{7}|,.*", "")))
        .isEqualTo(IntStream.rangeClosed(1, 30_000).mapToObj(Integer::toString).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      12    | 12
      12.5  | 12.5
      007   | "007"
      1.200 | "1.200"
      """)
  void textAmongNumbersIsANumberIfItHasOneReading(String text, String value) throws IOException {
    forge("<row><c><v>1</v></c></row><row><c t='str'><v>" + text + "</v></c></row>", "<sst/>");

    assertThat(read("header: false")).endsWith("{\"_c0\":" + value + "}\n");
  }

  @Test
  void onlyASheetOfNotesIsPassedOver() throws IOException {
    String notes =
        "{name: t, format: excel, path: b.xlsx, mode: overwrite, options: {header: false}}";
    write("{\"a\":1,\"b\":2}", "a long, b long", sheet("Data") + ", " + notes);
    assertThat(read("")).isEqualTo("{\"a\":1,\"b\":2}\n");

    write("{\"a\":1,\"b\":2}", "a long, b long", sheet("Data") + ", " + BOOK);
    assertThatThrownBy(() -> read("")).hasMessageContaining("several sheets");
  }

  @Test
  void oneLongTextInEveryCellIsBounded() throws IOException {
    forge(
        "<row><c t='s'><v>0</v></c></row>".repeat(100_000),
        "<sst><si><t>" + "x".repeat(30_000) + "</t></si></sst>");

    assertThatThrownBy(() -> read(""))
        .hasMessageContaining("E-X-LIMIT")
        .hasMessageContaining("200 times its size");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      <row><c t='s'><v>1</v></c></row>       | <sst><si><t>a</t></si></sst>
      <row r='2'/><row r='1'/>               | <sst/>
      <row><c r='B1'/><c r='A1'/></row>      | <sst/>
      <row><c><v>one</v></c></row>           | <sst/>
      <row><c>                               | <sst/>
      <row/>                                 | <!DOCTYPE sst [<!ENTITY a 'a'>]><sst><si><t>&a;</t></si></sst>
      """)
  void damageIsAnError(String rows, String strings) throws IOException {
    forge(rows, strings);

    assertThatThrownBy(() -> read(""))
        .hasMessageContaining("E-X-DATA")
        .hasMessageContaining("is damaged");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      General                      | 45351.5 | 45351.5
      [Red]#,##0.00 "days"         | 19.989999999999998 | 19.99
      0.0 m                        | 2.0     | 2
      [$-409]mmm\\-yy;@            | 45351   | 2024-02-29
      d/m/yyyy                     | 45351.5 | 2024-02-29T12:00:00
      d/m/yyyy                     | 59      | 1900-02-28
      d/m/yyyy                     | 4915112345678 | 4915112345678
      h:mm AM/PM                   | 0.75    | 18:00:00
      mm:ss.0                      | 0.00002 | 00:00:01.728
      Standard                     | 45351.5 | 45351.5
      General m                    | 12      | 12
      yyyy-mm-ddThh:mm:ssZ         | 45351.5 | 2024-02-29T12:00:00
      dd.mm.yyyy Uhr               | 45351   | 2024-02-29
      [$-411]ggge年m月d日(aaa)     | 45351   | 2024-02-29
      [=0]"";dd.mm.yyyy            | 45351   | 2024-02-29
      [=0]"";dd.mm.yyyy            | 0       | ''
      dd.mm.yyyy;;                 | 0       | ''
      h:mm;;                       | 0       | 00:00:00
      [=0]"";0.00                  | 0       | 0
      [<1]0.0;d                    | 0.5     | 0.5
      [h]:mm                       | 100.5   | 2412:00:00
      """)
  void aFormatTellsWhatANumberMeans(String format, String stored, String field) {
    assertThat(CellText.number(stored, CellStyle.of(format), false))
        .asString(StandardCharsets.UTF_8)
        .isEqualTo(field);
  }

  @Test
  void onlyNewWorkbooksAreAppended() throws IOException {
    for (int day = 1; day <= 3; day++) {
      write("{\"n\":" + day + "}", "n long", "{name: t, format: excel, path: in/" + day + ".xlsx}");
      job(
              "format: excel, path: in, options: {incremental: files}",
              "{name: t, format: json, path: log.json, mode: append}")
          .build()
          .run();
    }

    assertThat(folder.resolve("log.json")).hasContent("{\"n\":1}\n{\"n\":2}\n{\"n\":3}");
  }
}
