package dev.teckel.internal.duckdb.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.files.read.ReadContext;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.model.diagnostic.TeckelException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded properties. Raise {@code -Dteckel.rounds} to search for longer. */
class ReadingPropertiesTest {
  private static final int ROUNDS = Integer.getInteger("teckel.rounds", 150);
  private static final String[] PIECES = {
    "a", "b", "1", " ", ",", ";", "\t", "|", "\"", "\n", "\r\n", "\r", "\\", "é", "🙂", "#", "'",
    "\0"
  };
  private static final String[] CSV_SEEDS = {
    "id,price,sold,seen,note\n1,2.5,2024-03-01,2024-03-01T10:30:00Z,\"a, \"\"b\"\"\"\n-2,1e3,2024-02-29,2024-03-01 10:30:00.5+02:00,\"x\ny\"\n3,,,,Zoë\n",
    "\ufeff\"id\";\"on\";at\r\n1;true;2024-03-01 10:30\r\n2;FALSE;2024-03-01T23:59:59.123456\r\n",
    "name\nAnn\n\"B,ob\"\nCy\n"
  };
  private static final String[] JSON_SEEDS = {
    "{\"id\":1,\"p\":2.5,\"s\":{\"a\":[1,2],\"b\":\"x\\n\\u00e9\"},\"on\":true}\n{\"id\":-20,\"p\":1e3,\"s\":null,\"d\":\"2024-03-01T10:30:00Z\"}\r\n{\"l\":[{\"k\":\"é\"},{}]}\n",
    "\ufeff[\n {\"id\": 1, \"p\": 0.25, \"d\": \"2024-03-01\"},\n {\"id\": 2, \"s\": {\"a\": []}}\n]\n",
    "{\n \"id\": 1,\n \"s\": {\"b\": \"\\ud83d\\ude42\"}\n}\n{\"id\": 2} {\"id\": 3}"
  };
  private static final byte[] CSV_BYTES =
      ",;\"\"\n\r \\0159.-+eT:Z\t\0".getBytes(StandardCharsets.UTF_8);
  private static final byte[] JSON_BYTES =
      "{}[]\",:\n\r \\0159.-eiIDu".getBytes(StandardCharsets.UTF_8);
  private static final String[] MODES = {"mode=FAILFAST", "mode=DROPMALFORMED", "mode=PERMISSIVE"};

  private Folder folder;

  @BeforeEach
  void makeFolder(@TempDir Path base) {
    folder = new Folder(base);
  }

  @Test
  void anyTableSurvivesAnyDialect() throws SQLException {
    for (int seed = 0; seed < ROUNDS; seed++) {
      Random random = new Random(seed * 7919L);
      String separator = pick(random, ",", ";", "\t", "|");
      String lineEnd = pick(random, "\n", "\n", "\r\n", "\r");
      int width = 2 + random.nextInt(3);
      List<List<String>> table = new ArrayList<>();
      StringBuilder text = new StringBuilder(pick(random, "", "\ufeff"));
      text.append(
          IntStream.range(0, width)
              .mapToObj(
                  i -> field("c" + i + pick(random, "", separator, separator + "\"x"), separator))
              .collect(Collectors.joining(separator)));
      for (int i = random.nextInt(6); i > 0; i--) {
        List<String> row =
            IntStream.range(0, width)
                .mapToObj(column -> random.nextInt(5) == 0 ? null : text(random))
                .toList();
        table.add(row);
        text.append(lineEnd)
            .append(
                row.stream()
                    .map(value -> field(value, separator))
                    .collect(Collectors.joining(separator)));
      }
      Charset encoding =
          pick(
              random,
              StandardCharsets.UTF_8,
              StandardCharsets.UTF_8,
              StandardCharsets.UTF_16LE,
              StandardCharsets.UTF_16BE);
      folder.write(
          "t.csv",
          text.append(pick(random, "", lineEnd, lineEnd + lineEnd)).toString().getBytes(encoding));
      assertThat(Folder.rows(folder.open("csv", "t.csv", "header=true", "encoding=" + encoding)))
          .as("seed %d: %s", seed, text)
          .isEqualTo(table);
    }
  }

  /** Small buffers give DuckDB's threads as many places to start as a large file does. */
  @Test
  void regularCsvIsScannedInPlaceAndItsCopyAlikeWhereverThreadsStart() throws SQLException {
    for (int seed = 0; seed < ROUNDS; seed++) {
      Random random = new Random(seed * 7919L);
      String separator = pick(random, ",", ",", ";", "\t");
      String lineEnd = pick(random, "\n", "\r\n");
      String[] pieces = {"a", " ", separator, pick(random, "\"", ",", "é"), pick(random, PIECES)};
      // Half of the files have no separator at the edge of a value.
      String edge = pick(random, "", "x");
      int width = 2 + random.nextInt(2);
      List<List<String>> table = new ArrayList<>();
      StringBuilder text = new StringBuilder(pick(random, "", "\ufeff"));
      for (int i = 0; i <= 80; i++) {
        List<String> row = new ArrayList<>();
        for (int column = 0; column < width; column++) {
          String value = edge + pick(random, pieces) + pick(random, pieces) + edge;
          row.add(i > 0 ? value : "c" + column + value.replaceAll("[\0\r\n\"]", ""));
        }
        table.add(row);
        text.append(
                row.stream()
                    .map(value -> field(value, separator))
                    .collect(Collectors.joining(separator)))
            .append(lineEnd);
      }
      boolean copied = seed % 4 == 0;
      Path file = folder.write("t.csv", text + (copied ? lineEnd : ""));
      Dataset dataset =
          folder.open(
              "csv",
              "t.csv",
              "headerRows=1",
              "sep=" + separator,
              "skipRows=0",
              "ignoreLeadingWhiteSpace=false");
      int line = 40 + random.nextInt(20);
      String sql =
          Folder.selectAll(dataset, false)
              .replaceFirst(
                  "max_line_size = \\d+, buffer_size = \\d+",
                  "max_line_size = " + line + ", buffer_size = " + 2 * line);

      assertThat(sql).contains("buffer_size = " + 2 * line);
      if (!copied && text.charAt(0) != '\ufeff') {
        assertThat(sql).as("seed %d", seed).contains(file.toString());
      }
      assertThat(Folder.query(sql)).as("seed %d", seed).isEqualTo(table.subList(1, table.size()));
    }
  }

  @Test
  void aJsonNumberIsTheSameDecimalAtAnyScale() throws SQLException {
    Random random = new Random(2);
    for (int scale = 1; scale <= 30; scale++) {
      List<List<String>> table = new ArrayList<>();
      StringBuilder json = new StringBuilder();
      for (int i = 0; i < 50; i++) {
        BigDecimal number = BigDecimal.valueOf(random.nextInt() >> 8, Math.min(scale, 1 + i % 7));
        table.add(List.of(number.setScale(scale).toPlainString()));
        json.append("{\"n\":").append(number.toPlainString()).append("}\n");
      }
      folder.write("t.json", json.toString());
      assertThat(Folder.rows(folder.open("json", "t.json", "schema=n decimal(38," + scale + ")")))
          .isEqualTo(table);
    }
  }

  /**
   * Any other exception fails the test, DuckDB's own included: what passed our check must be read.
   */
  @Test
  void mutatedCsvGivesOneOutcomeWhetherScannedInPlaceRewrittenOrInChunks() throws SQLException {
    for (int seed = 0; seed < ROUNDS; seed++) {
      Random random = new Random(seed * 7919L);
      byte[] bytes = mutate(pick(random, CSV_SEEDS), CSV_BYTES, random);
      String[] options = {
        pick(random, "header=true", "header=true", "header=false"),
        pick(random, MODES),
        pick(
            random,
            "inferSchema=true",
            "inferSchema=true",
            "schema=id short, price decimal(6,2), sold date, seen timestamp, note string")
      };
      String where =
          "seed " + seed + ": " + new String(bytes, StandardCharsets.UTF_8) + List.of(options);
      folder.write("t.csv", bytes);
      List<String> outcome = agreedOutcome("csv", where, options);
      if (!outcome.get(0).startsWith("error")
          && outcome.get(0).contains(",")
          && bytes[bytes.length - 1] == '\n') {
        // A blank line at the end changes nothing, but has the file rewritten.
        folder.write("t.csv", append(bytes, "\n"));
        assertThat(outcome("csv", where, options)).as(where).isEqualTo(outcome);
      }
    }
  }

  @Test
  void mutatedJsonGivesOneOutcomeWhetherScannedInPlaceRewrittenOrInChunks() throws SQLException {
    for (int seed = 0; seed < ROUNDS; seed++) {
      Random random = new Random(seed * 7919L);
      byte[] bytes = mutate(pick(random, JSON_SEEDS), JSON_BYTES, random);
      String schema =
          pick(
              random,
              "multiLine=true",
              "schema=id byte, p decimal(6,2), s struct<a: array<long>, b: string>, d timestamp, l array<map<string,string>>");
      String mode = pick(random, MODES);
      String where =
          "seed " + seed + ": " + new String(bytes, StandardCharsets.UTF_8) + schema + mode;
      folder.write("t.json", bytes);
      List<String> outcome = agreedOutcome("json", where, schema, mode);
      if (!outcome.get(0).startsWith("error") && bytes[0] == '{' && mode.equals(MODES[0])) {
        // Dropping a row that is no object changes nothing, but has the file rewritten.
        folder.write("t.json", append(bytes, "\n7\n"));
        assertThat(outcome("json", where, schema, MODES[1])).as(where).isEqualTo(outcome);
      }
    }
  }

  @Test
  void theLinesAroundRegularRowsAreLeftOutAsWhenTheFileIsRewritten() throws Exception {
    for (int seed = 0; seed < ROUNDS / 3; seed++) {
      Random random = new Random(seed * 7919L);
      String header = "id;note;price";
      List<String> lines = new ArrayList<>(pick(random, List.<String>of(), List.of("Sales", "")));
      lines.add(header);
      for (int row = 0; row < 12; row++) {
        String note = pick(random, "", "\"\"", "a", "\"a;\"\"\"", "\"x\ny\"", "\ufeffé");
        lines.add(row + ";" + note + ";" + row + ",5");
        lines.addAll(random.nextInt(8) > 0 ? List.of() : List.of(pick(random, "# a", header)));
      }
      lines.addAll(pick(random, List.of("", ""), List.of("", "(12 rows affected)"), List.of("#")));
      folder.write("t.csv", String.join(pick(random, "\n", "\r\n"), lines));
      String[] options = {"header=true", "inferSchema=true", "comment=#"};
      folder.chunkBytes = ReadContext.CHUNK_BYTES;

      assertThat(agreedOutcome("csv", "seed " + seed, options)).hasSize(13);
      folder.chunkBytes = 5;
      assertThat(folder.open("csv", "t.csv", options).groups().get(0).storage())
          .isNotEqualTo(Storage.Csv.CANONICAL);
    }
  }

  @Test
  void rowsThatCrossTheEndOfABufferAreWhole() throws SQLException {
    Random random = new Random(1);
    List<List<String>> table = new ArrayList<>();
    StringBuilder csv = new StringBuilder();
    StringBuilder json = new StringBuilder();
    for (int i = 0; i < 60_000; i++) {
      String text = text(random);
      String number = Long.toString(random.nextLong() >> random.nextInt(64));
      table.add(List.of(text, number));
      csv.append(field(text, ",")).append(',').append(number).append("\r\n");
      String escaped =
          text.chars()
              .mapToObj(
                  c ->
                      c < 128
                          ? "\\u" + HexFormat.of().toHexDigits((char) c)
                          : String.valueOf((char) c))
              .collect(Collectors.joining());
      json.append("{\"s\":\"").append(escaped).append("\",\"n\":").append(number).append("}\n");
    }
    folder.threads = 3;
    folder.chunkBytes = 300_000;
    folder.write("t.csv", csv.toString());
    folder.write("t.json", json.toString());
    folder.write("array.json", "[" + json.toString().strip().replace("\n", ",") + "]");
    folder.write("dirty.json", json + "{\n");
    assertThat(Folder.rows(folder.open("csv", "t.csv", "schema=s string, n long")))
        .isEqualTo(table);
    assertThat(Folder.rows(folder.open("json", "t.json"))).isEqualTo(table);
    assertThat(Folder.rows(folder.open("json", "array.json", "schema=s string, n long")))
        .isEqualTo(table);
    assertThat(Folder.rows(folder.open("json", "dirty.json", MODES[1]))).isEqualTo(table);
  }

  /**
   * The outcome, after checking that tiny chunks on several threads give the same, messages
   * included.
   */
  private List<String> agreedOutcome(String format, String where, String... options)
      throws SQLException {
    folder.said.clear();
    List<String> sequential = outcome(format, where, options);
    List<String> said = List.copyOf(folder.said);
    folder.said.clear();
    folder.threads = 3;
    folder.chunkBytes = 5;
    assertThat(outcome(format, where, options)).as(where).isEqualTo(sequential);
    assertThat(folder.said).as(where).isEqualTo(said);
    folder.threads = 1;
    folder.chunkBytes = ReadContext.CHUNK_BYTES;
    return sequential;
  }

  private List<String> outcome(String format, String where, String... options) throws SQLException {
    try {
      // A mutation may change a column's name.
      return folder.read(
          format,
          "t." + format,
          Stream.concat(Stream.of(options), Stream.of("missingColumns=null"))
              .toArray(String[]::new));
    } catch (TeckelException failure) {
      assertThat(failure.getMessage())
          .as(where)
          .startsWith("error[E-X-DATA]: input `t` cannot read ");
      return List.of(failure.getMessage());
    } catch (SQLException | RuntimeException failure) {
      throw new SQLException(where, failure);
    }
  }

  private static byte[] mutate(String seed, byte[] likely, Random random) {
    List<Byte> bytes = new ArrayList<>();
    for (byte value : seed.getBytes(StandardCharsets.UTF_8)) {
      bytes.add(value);
    }
    for (int edits = random.nextInt(4); edits > 0; edits--) {
      int at = random.nextInt(bytes.size());
      byte value =
          random.nextInt(10) == 0 ? (byte) random.nextInt() : likely[random.nextInt(likely.length)];
      switch (random.nextInt(10)) {
        case 0, 1, 2, 3 -> bytes.add(at, value);
        case 4, 5, 6 -> bytes.set(at, value);
        default -> bytes.remove(at);
      }
    }
    byte[] mutated =
        new byte[random.nextInt(10) == 0 ? 1 + random.nextInt(bytes.size()) : bytes.size()];
    for (int i = 0; i < mutated.length; i++) {
      mutated[i] = bytes.get(i);
    }
    return mutated;
  }

  private static byte[] append(byte[] bytes, String tail) {
    return (new String(bytes, StandardCharsets.ISO_8859_1) + tail)
        .getBytes(StandardCharsets.ISO_8859_1);
  }

  private static String text(Random random) {
    return IntStream.range(0, random.nextInt(6))
        .mapToObj(i -> pick(random, PIECES))
        .collect(Collectors.joining());
  }

  private static String field(String value, String separator) {
    if (value == null) {
      return "";
    }
    boolean quoted =
        value.isEmpty() || Stream.of(separator, "\"", "\n", "\r").anyMatch(value::contains);
    return quoted ? "\"" + value.replace("\"", "\"\"") + "\"" : value;
  }

  @SafeVarargs
  private static <T> T pick(Random random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
