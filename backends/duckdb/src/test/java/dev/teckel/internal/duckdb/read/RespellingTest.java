package dev.teckel.internal.duckdb.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.model.diagnostic.TeckelException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What DuckDB respells where the file lies is what Java writes to a copy, on one core or on many.
 */
class RespellingTest {
  private record Kind(String type, String option, List<String> usual, List<String> rare) {}

  private static final List<Kind> KINDS =
      List.of(
          new Kind(
              "double",
              "decimalSeparator=,",
              List.of("1,5", "-0,25", "7", ",5", "1,5E3", "-0,0", "12,345", "0,30000000000000004"),
              List.of(
                  "1.234,5",
                  "1.200",
                  "1 200",
                  "1\u00a0200,5",
                  " 2,5 ",
                  "1 2",
                  "1.234.5",
                  "2.5",
                  "1,",
                  "1,5E999")),
          new Kind(
              "decimal(5,2)",
              "decimalSeparator=,",
              List.of("1,5", "-999,99", "007,50", "+3", ",05", "1,500"),
              List.of("1,005", "1000,0", "1.000", "1.000,5", " 1,5", "1.5", "1,5E1")),
          new Kind(
              "long",
              "decimalSeparator=.",
              List.of("1", "-12", "1,200", "9,223,372,036,854,775,807"),
              List.of(
                  "1.5",
                  "9,223,372,036,854,775,808",
                  "1'200",
                  "1.200",
                  "1.000",
                  "  7",
                  "1\u2019200.5")),
          new Kind(
              "date",
              "dateFormat=d.M.yyyy",
              List.of("31.01.2024", "1.2.2024", "29.02.2000", "13.12.0001", "31.12.9999"),
              List.of("29.02.1900", "001.2.2024", "1.2.24", "1.2.0000", "0.1.2024")),
          new Kind(
              "timestamp",
              "timestampFormat=MM/dd/yyyy H:mm:ss",
              List.of("01/31/2024 0:00:00", "12/01/1969 23:59:59", "02/29/2024 09:05:01"),
              List.of("01/31/2024 24:00:00", "1/31/2024 1:00:00", "01/31/2024 1:00:60")),
          new Kind(
              "timestamp",
              "mode=FAILFAST",
              List.of("2024-01-31", "2024-01-31T10:00:00.5", "2024-01-31 10:00"),
              List.of(
                  "2024-01-31T10:00:00+01:00",
                  "2024-01-31T10:00+01",
                  "2024-01-31 10:00:01 UTC",
                  "2024-01-31 10:00:01.25 utc",
                  " 2024-01-31")),
          new Kind(
              "timestamp",
              "mode=FAILFAST",
              List.of(
                  "13.1.2024",
                  "13.01.2024 0:05",
                  "31.12.1969 23:59:59",
                  "13.1.2024 12:05 am",
                  "13.1.2024 12:00:01 PM",
                  "13.1.2024 01:02:03.045",
                  "13.1.2024 1:02:03.000045"),
              List.of(
                  "13.1.2024, 1:05",
                  "13.1.2024 1:05+01",
                  "13.1.2024 1:02:03.5",
                  "13.1.2024 0:05 AM")),
          new Kind(
              "timestamp",
              "mode=FAILFAST",
              List.of("2024-3-2", "2024-3-2 1:05", "2024-03-02T10:00"),
              List.of("2024-03-02 10:00:00+01:00")),
          new Kind(
              "date",
              "dateFormat=d-MMM-yy",
              List.of("1-Jan-24", "29-FEB-00", "30-sep-68", "05-May-01"),
              List.of("1-Jan-69", "1-Sept-24", "1-January-24", "1-Jan-2024")),
          new Kind(
              "timestamp",
              "mode=FAILFAST",
              List.of("May 1, 2024", "june 30, 2024 1:05 PM", "SEPTEMBER 03, 0987 13:05"),
              List.of("Jun 30, 2024", "June 31, 2024")),
          new Kind(
              "timestamp",
              "timestampFormat=yyyyMMdd'T'HHmmss.SS'Z'",
              List.of("20240131T000000.05Z", "00011111T111111.10Z", "99991231T235959.99Z"),
              List.of("2024131T000000.05Z", "20240131t000000.05z", "20240131T000000.5Z")),
          new Kind(
              "decimal(7,2)",
              "decimalSeparator=,",
              List.of("1.234,5", "-99.999,99", "1.200", "12 345", "1,200", " 3,5", "0,5"),
              List.of("100.000,5", "1.234,567", "1,234.5", "1,205", "  ")),
          new Kind(
              "date",
              "dateFormat= d/M/yyyy ",
              List.of(" 1/2/2024 ", " 31/12/1999 "),
              List.of("1/2/2024", " 30/2/2024 ")),
          new Kind(
              "timestamp",
              "timestampFormat=dd/MMM/yyyy:HH:mm:ss Z",
              List.of("31/Jan/2024:00:00:07 +0100", "01/Mar/1969:23:59:59 -0930"),
              List.of(
                  "01/Jan/0001:00:00:00 +0100",
                  "01/Jan/2024:00:00:00 +1800",
                  "01/Jan/2024:00:00:00 Z")),
          new Kind(
              "timestamp",
              "timestampFormat=d.M.yyyy H:mmXXX",
              List.of("31.1.2024 0:07+01:00", "1.3.1969 23:59-00:00"),
              List.of("31.1.2024 0:07Z", "31.12.9999 23:59-01:00", "31.1.2024 0:07+0100")),
          new Kind(
              "timestamp_ntz",
              "timestampFormat=yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
              List.of("2024-01-31T00:00:07.120Z", "1969-12-31T23:59:59.999+05:30"),
              List.of(
                  "2024-01-31T00:00:07Z",
                  "2024-01-31t00:00:07.120z",
                  "0001-01-01T00:00:00.000+01:00")),
          new Kind(
              "timestamp",
              "timestampFormat=yyyy-MM-dd HH:mm:ssZ",
              List.of("2024-01-31 00:00:07+0000", "1969-12-31 23:59:59-0530"),
              List.of("2024-01-31 00:00:07Z", "2024-01-31 00:00:07+01:00", "2024-01-31")),
          new Kind(
              "date",
              "dateFormat=yyyy-MM-dd",
              List.of("2024-01-31", "0001-01-01"),
              List.of("2024-1-31", "2024-01-31 00:00:00", "2023-02-29")),
          new Kind("boolean", "mode=FAILFAST", List.of("true", "FALSE"), List.of("T")));

  private static final List<String> MISSING = List.of("", "NA", "\"\"", "\\N", " NA", " ");

  @TempDir Path base;

  @Test
  void inPlaceAndCopiedAgree() throws SQLException {
    Folder folder = new Folder(base);
    Random random = new Random(1);
    int respelled = 0;
    for (int trial = 0; trial < 600; trial++) {
      Kind kind = KINDS.get(trial % KINDS.size());
      StringBuilder text = new StringBuilder("id;v\n");
      for (int row = 0; row < 6; row++) {
        int draw = random.nextInt(14);
        List<String> values = draw == 0 ? kind.rare() : draw == 1 ? MISSING : kind.usual();
        text.append("r;").append(values.get(random.nextInt(values.size()))).append('\n');
      }
      List<String> options = new ArrayList<>(List.of("header=true", "sep=;"));
      options.add(random.nextBoolean() ? "inferSchema=true" : "schema=id string, v " + kind.type());
      options.add(random.nextBoolean() ? kind.option() : "mode=FAILFAST");
      folder.threads = 1;
      folder.write("t.csv", text.toString());
      String inPlace = read(folder, options);
      respelled += inPlace.endsWith("respelled") ? 1 : 0;
      // Mixed line ends have any file rewritten.
      folder.write("t.csv", text.insert(text.length() - 1, '\r').toString());
      folder.threads = 1 + random.nextInt(3);
      folder.chunkBytes = 8;
      assertThat(inPlace.replace("respelled", ""))
          .as("%s with %s", text, options)
          .isEqualTo(read(folder, options));
    }
    assertThat(respelled).isGreaterThan(100);
  }

  private static String read(Folder folder, List<String> options) throws SQLException {
    try {
      Dataset dataset = folder.open("csv", "t.csv", options.toArray(String[]::new));
      boolean respells = dataset.groups().get(0).columns().get(1).respelling().isPresent();
      return dataset.schema() + " " + Folder.rows(dataset) + (respells ? "respelled" : "");
    } catch (TeckelException refused) {
      return refused.getMessage();
    }
  }
}
