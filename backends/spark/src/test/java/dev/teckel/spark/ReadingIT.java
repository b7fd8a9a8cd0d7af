package dev.teckel.spark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.api.RunListener;
import dev.teckel.model.diagnostic.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Shared files, which the server reads itself wherever it reads them exactly. */
class ReadingIT {
  private static final String OUTPUT = "output: [{name: t, format: json, path: out.json}]\n";

  @TempDir Path folder;
  private Runs runs;

  @BeforeEach
  void connect() {
    runs = new Runs(folder, Runs.SHARED_SERVER);
  }

  static Stream<Arguments> files() {
    String header = "csv, options: {header: true}";
    String tabs = "csv, options: {header: true, sep: \"\\t\"}";
    String nulls = "csv, options: {header: true, nullValue: NA}";
    return Stream.of(
        Arguments.of(tabs, "a\tb\n\t x \n\"\"\t\n", false),
        Arguments.of(tabs, "a\tb\r\n\t\r\n \t \r\n1\t2", false),
        Arguments.of("csv, options: {sep: '\\'}", "1\\2\n\\\n", false),
        Arguments.of(header, "a\n1\n\"\"\n x\n#\n", false),
        Arguments.of(header, "a\n1\n\n2\n", true),
        Arguments.of(header, "a,b\n\"x\n\ny\",\"\r\n\r\"\n\"\"\"\n\",\n", false),
        Arguments.of("csv", "\uFEFF\"x\ny\",1\r\n,\"\"\r\n", false),
        Arguments.of(header, "a,b\r\n\"x\r\ny\",1\r\n", true),
        Arguments.of(nulls, "a,b\nNA,\"\"\n,NAN\n", false),
        Arguments.of(nulls, "a,b\nNA,\"NA\"\n", true),
        Arguments.of(
            "json",
            "\uFEFF[\n{\"a\": 0.1, \"b\": [{\"c\": \"é\\n\"}], \"d\": 9007199254740993},\n{}\n]",
            false),
        Arguments.of("json", "{\n\"a\": 1}{\"a\":\n2}", true));
  }

  /** The server reads a link to the user's file, or else a copy that the client made. */
  @ParameterizedTest
  @MethodSource("files")
  void textIsCopiedOnlyWhereSparkWouldMisreadIt(String format, String text, boolean copied)
      throws IOException {
    runs.write("t.txt", text);
    String pipeline = "input: [{name: t, path: t.txt, format: " + format + "}]\n";
    runs.onDuckDb(pipeline + OUTPUT.replace("out.json", "expected.json")).build().run();
    Path scratch = Files.createDirectory(folder.resolve("scratch"));
    List<Boolean> copies = new ArrayList<>();
    runs.job(pipeline + OUTPUT)
        .environment(Map.of("TMPDIR", scratch.toString()))
        .listener(
            new RunListener() {
              @Override
              public void inputOpened(String asset, String format, String path) {
                copies.add(holdsACopy(scratch));
              }
            })
        .build()
        .run();
    assertThat(copies).containsExactly(copied);
    assertThat(runs.read("out.json")).isNotEmpty().isEqualTo(runs.read("expected.json"));
  }

  private static boolean holdsACopy(Path scratch) {
    try (Stream<Path> files = Files.walk(scratch)) {
      return files.anyMatch(
          file ->
              Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && file.toFile().length() > 0);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private void parquet(String query) throws SQLException {
    try (Connection database = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = database.createStatement()) {
      statement.execute("COPY (" + query + ") TO '" + folder.resolve("t.parquet") + "'");
    }
  }

  @Test
  void nanosecondsAreFoundAndCutAtAnyDepth() throws IOException, SQLException {
    parquet(
        "SELECT make_timestamp_ns(1000) AS whole, make_timestamp_ns(1700000000123456789) AS fine, [{'at': make_timestamp_ns(-1)::TIMESTAMPTZ_NS}] AS deep, TIME_NS '23:59:59.999999999' AS clock");
    String pipeline =
        "input: [{name: t, format: parquet, path: t.parquet, options: {nanoseconds: warn}}]\n"
            + OUTPUT;
    var expected =
        runs.onDuckDb(pipeline.replace("out.json", "expected.json")).build().run().warnings();
    assertThat(runs.run(pipeline).warnings()).hasSize(3).isEqualTo(expected);
    assertThat(runs.read("out.json"))
        .isEqualTo(runs.read("expected.json"))
        .contains("22:13:20.123456", "1969-12-31T23:59:59.999999Z", "\"23:59:59.999999\"");
  }

  @Test
  void typesThatSparkLacksAreReadAsOnDuckDb() throws IOException, SQLException {
    parquet(
        """
        SELECT *, [{'at': clock, 'by': MAP {id: doc}}] AS deep, MAP {clock: [span, NULL]} AS keyed
        FROM (VALUES ('123e4567-e89b-12d3-a456-426614174000'::UUID, '{"a":[1,2.5]}'::JSON,
          TIME '23:59:59.999999', INTERVAL '14 months 3 days 1.5 seconds', 255::UTINYINT,
          65535::USMALLINT, 4294967295::UINTEGER, 18446744073709551615::UBIGINT, NULL))
          t(id, doc, clock, span, u8, u16, u32, u64, nothing)
        UNION ALL BY NAME SELECT NULL AS id
        """);
    runs.assertAsOnDuckDb(
        typed(
            "t.parquet",
            "id",
            "doc",
            "clock",
            "span",
            "u8",
            "u16",
            "u32",
            "u64",
            "nothing",
            "deep",
            "keyed"));
  }

  /** PyArrow wrote the file. */
  @Test
  void halfFloatsAndMillisecondsAreReadBesideAWideDecimal() throws IOException {
    try (InputStream file = ReadingIT.class.getResourceAsStream("rare.parquet")) {
      Files.copy(file, folder.resolve("t.parquet"));
    }
    runs.assertAsOnDuckDb(typed("t.parquet", "half", "millis"));
    assertThat(runs.failure(typed("t.parquet", "wide")).message())
        .endsWith("its column `wide` holds a decimal of 50 digits, and 38 are the most");
  }

  /** The file is PyArrow's for a column of bytes, which its footer marks as decimal(4,2). */
  @Test
  void aDecimalInBytesIsReadAndAFileWithABrokenPageIsNamed() throws IOException {
    byte[] bytes;
    try (InputStream file = ReadingIT.class.getResourceAsStream("decimal-bytes.parquet")) {
      bytes = file.readAllBytes();
    }
    Files.write(folder.resolve("whole.parquet"), bytes);
    Arrays.fill(bytes, 4, 12, (byte) 0);
    Files.write(folder.resolve("broken.parquet"), bytes);

    runs.assertAsOnDuckDb(typed("whole.parquet", "value"));
    assertThat(runs.failure(typed("broken.parquet", "value")).message())
        .isEqualTo(
            "input `p` cannot read `broken.parquet`: it is damaged, or in a form that this backend lacks");
  }

  @Test
  void timesAndVariantsKeepTheirTypesInWrittenParquet() throws IOException {
    runs.write("t.json", "{\"at\":\"08:05:09.25\",\"doc\":\"[1]\"}\n{}\n");
    String write =
        """
        input: [{name: t, format: json, path: t.json}]
        transformation:
          - {name: u, select: {from: t, columns: ["CAST(at AS time) as at", "parse_json(doc) as doc"]}}
          - {name: s, select: {from: u, columns: [doc, at, "array(struct(doc, map('k', at) as m)) as deep"]}}
        output: [{name: s, format: parquet, path: FILE}]
        """;
    runs.run(write.replace("FILE", "spark.parquet"));
    runs.onDuckDb(write.replace("FILE", "duckdb.parquet")).build().run();
    runs.assertAsOnDuckDb(typed("spark.parquet", "doc", "at", "deep"));
    runs.run(typed("spark.parquet", "doc", "at", "deep"));
    runs.onDuckDb(typed("duckdb.parquet", "doc", "at", "deep").replace("out.json", "expected.json"))
        .build()
        .run();
    assertThat(runs.read("out.json"))
        .isEqualTo(runs.read("expected.json"))
        .contains("\"time\"", "\"variant\"");
  }

  /** Writes some columns of a Parquet file with their types. */
  private static String typed(String file, String... columns) {
    return "input: [{name: p, format: parquet, path: "
        + file
        + "}]\ntransformation: [{name: t, select: {from: p, columns: ["
        + Stream.of(columns)
            .map(name -> name + ", typeof(" + name + ")")
            .collect(Collectors.joining(", "))
        + "]}}]\n"
        + OUTPUT;
  }

  @Test
  void parquetColumnsThatDifferInCaseAreRefused() throws IOException, SQLException {
    parquet("SELECT 1 AS twin_name, 2 AS twin_namx");
    Path file = folder.resolve("t.parquet");
    Files.writeString(
        file, Files.readString(file, ISO_8859_1).replace("twin_namx", "TWIN_NAME"), ISO_8859_1);
    assertThat(
            runs.failure("input: [{name: t, format: parquet, path: t.parquet}]\n" + OUTPUT).code())
        .contains(ErrorCode.UNSUPPORTED);
  }
}
