package dev.teckel.internal.duckdb.tune;

import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.model.type.SimpleType.LONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.plan.emulate.Emulations;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.rewrite.Rewriter;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.shortcut.DatesByPlace;
import dev.teckel.internal.plan.value.Texts;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each shortcut against the plan that it replaces, on seeded values of which half are damaged. */
class ShortcutsTest {
  private static final int ROWS = 600;
  private static Twins twins;

  private final Random random = new Random(17);

  @BeforeAll
  static void start(@TempDir Path spill) {
    twins = new Twins(spill, Tuned.rules(false));
  }

  @AfterAll
  static void stop() {
    twins.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "dd/MM/yyyy HH:mm:ss",
        "M/d/yyyy h:mm a",
        "yyyyMMddHHmmss",
        "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
        "dd/MMM/yyyy:HH:mm:ss Z",
        "MMMM d, yyyy hh:m:s.SSSSSS a",
        "d.M.yyyy H",
        "yyyy-MM",
        "yyyy dd"
      })
  void readingMoments(String pattern) throws SQLException {
    readMoments(pattern, twins);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "yyyy-MM-dd",
        "yyyy-MM-dd HH:mm:ss",
        "dd/MMM/yyyy:HH:mm:ss Z",
        "dd.MM.yyyy'T'HH:mmXXX"
      })
  void readingMomentsByPlace(String pattern, @TempDir Path spill) throws SQLException {
    try (Twins byPlace = new Twins(spill, List.of(DatesByPlace.RULE))) {
      readMoments(pattern, byPlace);
    }
  }

  private void readMoments(String pattern, Twins both) throws SQLException {
    DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.US);
    List<String> edges = new ArrayList<>(List.of("", "infinity", "epoch"));
    Supplier<String> moment =
        () ->
            format.format(
                Instant.ofEpochSecond(
                        random.nextLong(-63_000_000_000L, 254_000_000_000L),
                        random.nextInt(1_000_000_000))
                    .atOffset(
                        ZoneOffset.ofTotalSeconds(
                            random.nextBoolean() ? 0 : 900 * random.nextInt(-72, 73))));
    // Each field in turn at and beyond its ends.
    String sample =
        format.format(LocalDateTime.of(2023, 2, 28, 11, 10, 10).atOffset(ZoneOffset.ofHours(1)));
    for (Matcher field = Pattern.compile("[0-9]{2}").matcher(sample); field.find(); ) {
      for (String digits :
          List.of("00", "12", "13", "18", "24", "29", "31", "59", "60", "99", " 1", "1 ")) {
        edges.add(sample.substring(0, field.start()) + digits + sample.substring(field.end()));
      }
    }
    both.load(damaged(moment, "0123456789 \t/:.-+TZzaP", edges));
    String literal = "'" + pattern.replace("'", "''") + "'";

    assertThat(
            both.agree(
                "try_to_timestamp(s, " + literal + ")",
                "try_to_date(s, " + literal + ")",
                "IF(try_to_timestamp(s, "
                    + literal
                    + ") IS NULL, NULL, to_timestamp_ntz(s, "
                    + literal
                    + "))"))
        .isBetween(ROWS / 3L, (long) ROWS + edges.size() - 20);
  }

  @Test
  void aPatternMayStartWithASpace() throws SQLException {
    twins.load(List.of(" 2024-02-29", "2024-02-29", "  2024-02-29"));
    assertThat(twins.agree("try_to_date(s, ' yyyy-MM-dd')", "try_to_date(s, 'yyyy-MM-dd')"))
        .isPositive();
  }

  @Test
  void writingMoments() throws SQLException {
    load(
        () ->
            Long.toString(random.nextLong(-70_000_000_000L, 300_000_000_000L))
                + pick("", ".5", ".001", ".123456"),
        "",
        List.of(
            "0",
            "-0.000001",
            "-30610224000",
            "-30610224001",
            "253402300799",
            "253402300800",
            "951782400"));
    String moment = "TRY_CAST(TRY_CAST(s AS double) AS timestamp)";
    for (String type : List.of("timestamp", "timestamp_ntz", "date")) {
      String value = "CAST(" + moment + " AS " + type + ")";
      assertThat(
              twins.agree(
                  "date_format("
                      + value
                      + ", 'yyyy y yy uuuu M MM MMM MMMM d dd D DDD E EEEE [%d]')",
                  "date_format("
                      + value
                      + ", 'H HH h hh a m mm s ss SSS SSSSSS SSSSSSSSS X XXX x xx xxx Z z VV')",
                  "CAST(" + value + " AS string)",
                  "last_day(" + value + ")"))
          .isGreaterThan(ROWS);
    }
  }

  @Test
  void countingBits() throws SQLException {
    load(
        () -> Long.toString(random.nextLong() >> random.nextInt(Long.SIZE)),
        "",
        List.of("0", "-1", Long.toString(Long.MIN_VALUE)));
    assertThat(twins.agree("bit_count(TRY_CAST(s AS long))", "bit_count(TRY_CAST(s AS short))"))
        .isGreaterThan(ROWS / 2);
  }

  @Test
  void makingDates() throws SQLException {
    load(() -> Integer.toString(random.nextInt(-1, 34)), "", List.of());
    assertThat(
            twins.agreeOnStep(
                "sql: {views: [t], query: \"SELECT id, try_make_timestamp(y, m, d, 0, 0, 0) FROM (SELECT id, 2023 + id % 2 AS y, id % 15 - 1 AS m, TRY_CAST(s AS long) AS d FROM t) u\"}"))
        .filteredOn(row -> row.get(1) != null)
        .hasSizeBetween(ROWS / 2, ROWS * 3 / 4);
  }

  /** The engines without zones of their own take this way, and DuckDB's is the measure. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "Europe/Berlin",
        "America/New_York",
        "Australia/Lord_Howe",
        "Pacific/Apia",
        "Asia/Tokyo"
      })
  void zoneOffsets(String zone, @TempDir Path spill) throws SQLException {
    List<String> seconds = new ArrayList<>();
    for (int i = 0; i < ROWS / 3; i++) {
      Instant some = Instant.ofEpochSecond(random.nextLong(900_000_000L, 2_300_000_000L));
      ZoneOffsetTransition change = ZoneId.of(zone).getRules().nextTransition(some);
      long second = change == null ? some.getEpochSecond() : change.toEpochSecond();
      LongStream.of(second - 1, second, second + random.nextInt(-50_000, 50_000))
          .forEach(each -> seconds.add(Long.toString(each)));
    }
    String moment = "(timestamp_seconds(TRY_CAST(s AS long)), '" + zone + "')";
    PlanRule withoutJava =
        new PlanRule(
            "without-java",
            query ->
                Rewriter.calls(
                    query,
                    call ->
                        call.op() == Op.HOST
                            ? Texts.of(
                                op(
                                    Op.ZONE_OFFSET,
                                    LONG,
                                    op(Op.PARSE, LONG, call.arguments().get(1)),
                                    call.arguments().get(2)))
                            : call));
    try (Twins emulated =
        new Twins(
            spill, List.of(Emulations.rule(call -> call.op() == Op.ZONE_OFFSET), withoutJava))) {
      emulated.load(seconds);
      assertThat(emulated.agree("from_utc_timestamp" + moment, "to_utc_timestamp" + moment))
          .isEqualTo(ROWS);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"99999", "S$9,999,999.99", "MI999G099D0", "09,999.999S", "9,09,99MI", "$0.99"})
  void readingNumbers(String format) throws SQLException {
    load(
        () -> {
          String text =
              format
                  .replaceAll("S|MI", pick("", "", "", "-", "+"))
                  .replace('G', ',')
                  .replace('D', '.')
                  .chars()
                  .mapToObj(
                      c -> Character.isDigit(c) ? pick("0", digits(1)) : Character.toString(c))
                  .collect(Collectors.joining());
          return text.replaceFirst(pick("^$", "[0-9]", "[0-9]+,", "[0-9]$", "[.][0-9]+"), "");
        },
        "0123456789 ,.$-+\n",
        List.of("", "-", "$", ".5", "1.", ",123", "-0", "1e2", "1\n"));
    assertThat(twins.agree("try_to_number(s, '" + format + "')")).isBetween(ROWS / 8L, ROWS - 20L);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "double",
        "decimal(9,3)",
        "decimal(18,4)",
        "decimal(30,6)",
        "decimal(12,2)",
        "long"
      })
  void roundingAndGrouping(String type) throws SQLException {
    load(
        () ->
            pick("", "-")
                + pick("0", digits(1 + random.nextInt(4)), digits(1 + random.nextInt(17)))
                + pick(
                    "",
                    ".5",
                    ".005",
                    ".015",
                    ".125",
                    ".995",
                    ".0005",
                    ".00499999",
                    "." + digits(2) + "5",
                    "." + digits(9)),
        "",
        List.of(
            "0",
            "-0.0",
            "1e-9",
            "-1e-9",
            "999999.995",
            "999.5",
            "999999999999.995",
            "1e14",
            "1e300",
            "NaN",
            "inf"));
    String value = "TRY_CAST(s AS " + type + ")";
    for (int scale : new int[] {0, 2, 3, 6}) {
      assertThat(
              twins.agree(
                  "bround(" + value + ", " + scale + ")",
                  "format_number(" + value + ", " + scale + ")",
                  "format_number(" + value + ", 6)"))
          .isGreaterThan(ROWS / 20);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s %d %f", "%7s|%05d|%.2f%%", "%-7s%-4d%09.3f", "{%s}%3d %-8.0f", "%s"})
  void formats(String format) throws SQLException {
    load(
        () ->
            pick("", "-")
                + pick("0", digits(1 + random.nextInt(4)), digits(1 + random.nextInt(17)))
                + pick("", "", ".5", ".005", ".015", ".0005", ".00499999", "." + digits(9)),
        "é😀%",
        List.of(
            "",
            "-0.0",
            "-1e-9",
            "2.675",
            "999.9995",
            "1e300",
            "NaN",
            "-inf",
            "-9223372036854775808"));
    String values = "s, coalesce(TRY_CAST(s AS long), id), TRY_CAST(s AS double)";
    assertThat(twins.agree("format_string('" + format + "', " + values + ")")).isGreaterThan(ROWS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"byte", "long", "string", "decimal(20,1)"})
  void aggregates(String type) throws SQLException {
    load(() -> pick("-128", "-1", "0", "3", "20", "127", "é", "Z"), "", List.of());
    String aggregates =
        "mode(TRY_CAST(s AS %s)), bit_and(TRY_CAST(s AS byte)), bit_or(TRY_CAST(s AS long)), bit_xor(TRY_CAST(s AS int))"
            .formatted(type);
    for (int groups : new int[] {3, ROWS / 2}) {
      assertThat(
              twins.agreeOnStep(
                  "sql: {views: [t], query: \"SELECT id %% %s, %s FROM t GROUP BY 1\"}"
                      .formatted(groups, aggregates)))
          .hasSize(groups);
    }
  }

  @Test
  void json() throws SQLException {
    load(
        () -> pick("", "", "", " ") + object(2),
        "{}[],:\" \\.0e",
        List.of(
            "",
            "null",
            "[1]",
            "{\"a\":1,}",
            "{\"a\":[1, ]}",
            "{\"a\":\",}\"}",
            "{\"a\":1} x",
            "{\"0\":1}",
            "\"a\""));

    assertThat(
            twins.agree(
                "get_json_object(s, '$.a')",
                "get_json_object(s, '$.a.b')",
                "get_json_object(s, '$.b[1]')",
                "get_json_object(s, '$[0]')",
                "get_json_object(s, '$.0')",
                "get_json_object(s, '$.a.0')",
                "from_json(s, 'a string, b decimal(38,20)')",
                "from_json(s, 'a struct<a:double,b:variant>, b array<string>')"))
        .isBetween(ROWS / 5L, ROWS - 1L);
    twins.agree("get_json_object(s, '$.a')");
    twins.agree("get_json_object(trim(s), '$.a')", "get_json_object(trim(s), '$.b')");
    twins.agreeOnStep("select: {from: t, columns: [id, s, \"json_tuple(s, 'a', 'b')\"]}");
  }

  private String object(int depth) {
    return Stream.generate(
            () -> pick("\"a\":", "\"b\":", "\"a\" : ", "\"\\u0062\":", "\"0\":") + value(depth))
        .limit(random.nextInt(4))
        .collect(Collectors.joining(pick(",", ", "), "{", "}"));
  }

  private String value(int depth) {
    return switch (random.nextInt(depth == 0 ? 3 : 5)) {
      case 0 ->
          pick(
              "null",
              "true",
              "NaN",
              "-0",
              "-0.0",
              "1e3",
              "1.50",
              "1E400",
              "12345678901234567890123",
              "1.00000000000000000001",
              "100000000000000000000000.1");
      case 1 ->
          pick(
              "\"\"",
              "\"é\\n\\u00e9\"",
              "\"null\"",
              "\"a,]\"",
              "\"1.2345678901234567890123\"",
              "\"😀 x\"",
              "\"\\\"\"");
      case 2 -> digits(1 + random.nextInt(20)) + "." + digits(1 + random.nextInt(12));
      case 3 -> "[" + value(depth - 1) + ", " + value(depth - 1) + "]";
      default -> object(depth - 1);
    };
  }

  @Test
  void trimming() throws SQLException {
    Supplier<String> character =
        () ->
            pick(
                " ", "\t", "\n", "\u000b", "\0", "\u001f", "!", "a", "\u00a0", "é", "\u0301", "😀");
    load(
        () -> Stream.generate(character).limit(random.nextInt(5)).collect(Collectors.joining()),
        "",
        List.of());

    assertThat(
            twins.agree(
                "trim(s)",
                "ltrim(s)",
                "rtrim(s)",
                "upper(trim(s))",
                "concat_ws(nullif(left(s, 1), 'a'), nullif(s, ''), NULL, s)",
                "concat_ws('-', s)"))
        .isEqualTo(ROWS);
  }

  @Test
  void arrays() throws SQLException {
    load(
        () ->
            Stream.generate(() -> pick("", "1", "-3", "20", "é", "Z", "1.5"))
                .limit(random.nextInt(5))
                .collect(Collectors.joining(",")),
        "",
        List.of());
    for (String element :
        List.of("nullif(v, '')", "TRY_CAST(v AS long)", "TRY_CAST(v AS decimal(20,1))")) {
      String array = "slice(transform(split(s, ','), v -> " + element + "), 2, 9)";
      assertThat(
              twins.agree(
                  "array_min(" + array + ")",
                  "array_max(" + array + ")",
                  "sort_array(" + array + ")",
                  "sort_array(" + array + ", nullif(id % 3, 2) = 0)"))
          .isPositive();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"9,3", "14,4", "18,4", "18,17", "26,4", "38,10", "38,20"})
  void decimals(String type) throws SQLException {
    load(
        () ->
            pick("", "-")
                + digits(1 + random.nextInt(1 + random.nextInt(20)))
                + "."
                + pick("005", "995", "5", "9999", "4999", digits(6)),
        "",
        List.of(
            "0",
            "9999999999999.9999",
            "10000000000000",
            "-9999999999999.995",
            "9999999.9999999999",
            "9999999999.995",
            "-0.005"));
    String value = "TRY_CAST(s AS decimal(" + type + "))";

    assertThat(
            twins.agree(
                "round(" + value + ", 2)",
                "round(" + value + ")",
                "TRY_CAST(" + value + " AS decimal(12,2))",
                "TRY_CAST(" + value + " AS decimal(30,0))"))
        .isGreaterThan(ROWS / 10);
  }

  @ParameterizedTest
  @CsvSource({
    "10, 2, 10, 0",
    "18, 0, 18, 0",
    "15, 2, 16, 2",
    "18, 6, 3, 3",
    "4, 1, 18, 9",
    "9, 2, 9, 2"
  })
  void products(int precision, int scale, int otherPrecision, int otherScale) throws SQLException {
    BiFunction<Integer, Integer, String> factor =
        (most, places) -> {
          int count = 1 + random.nextInt(most);
          String unscaled = pick(digits(count), "9".repeat(count), "1" + "0".repeat(count - 1));
          return new BigDecimal(pick("", "-") + unscaled).movePointLeft(places).toPlainString();
        };
    load(
        () -> factor.apply(precision, scale) + "*" + factor.apply(otherPrecision, otherScale),
        "",
        List.of("0*0", "*1", "1*"));
    String product =
        "TRY_CAST(split_part(s, '*', 1) AS decimal(%s,%s)) * TRY_CAST(split_part(s, '*', 2) AS decimal(%s,%s))"
            .formatted(precision, scale, otherPrecision, otherScale);

    assertThat(twins.agree(product, "round(" + product + ", 1)")).isGreaterThan(ROWS);
    twins.agreeOnStep(
        "sql: {views: [t], query: \"SELECT id, d * n FROM (SELECT id, TRY_CAST(split_part(s, '*', 1) AS decimal(%s,%s)) AS d, TRY_CAST(split_part(s, '*', 2) AS int) AS n FROM t) u\"}"
            .formatted(Math.max(precision, 9), scale));
  }

  @ParameterizedTest
  @ValueSource(strings = {"string", "byte", "long", "double", "decimal(9,2)"})
  void longLists(String type) throws SQLException {
    load(() -> Integer.toString(random.nextInt(-130, 130)), "", List.of("-0.0", "NaN", ""));
    String quote = type.equals("string") ? "'" : "";
    String list =
        random
            .ints(100, 1, 120)
            .mapToObj(n -> quote + n + quote)
            .collect(Collectors.joining(", ", quote + "0" + quote + ", ", ""));
    String value = "TRY_CAST(s AS " + type + ")";

    assertThat(twins.agree(value + " IN (" + list + ", NULL)", value + " NOT IN (" + list + ")"))
        .isBetween(50L, ROWS / 2L);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "s DESC) = 1",
        "TRY_CAST(s AS double) DESC NULLS FIRST) <= 3",
        "array(TRY_CAST(s AS double)), s DESC) < 3",
        "id) = 1"
      })
  void topRows(String orderAndBound) throws SQLException {
    load(() -> pick("0", "-0.0", "NaN", "inf", "-1", "1.5", "x", "", "é"), "", List.of());

    assertThat(
            twins.agreeOnStep(
                "where: {from: t, filter: \"row_number() OVER (PARTITION BY nullif(id % 100, 7) ORDER BY "
                    + orderAndBound
                    + "\"}"))
        .hasSizeBetween(100, 300);
  }

  @Test
  void widePlans() throws SQLException {
    load(() -> pick("1", "2", "x", "40"), "", List.of());
    String measures =
        IntStream.range(0, 150)
            .mapToObj(
                i ->
                    List.of(
                                "sum(TRY_CAST(s AS long))",
                                "count(*)",
                                "count(DISTINCT s)",
                                "min(id)",
                                "sum(id)")
                            .get(i % 5)
                        + " FILTER (WHERE id % "
                        + (i + 1)
                        + " = "
                        + random.nextInt(9)
                        + ") * 2")
            .map(measure -> "\"" + measure + "\"")
            .collect(Collectors.joining(", "));

    assertThat(
            twins.agreeOnStep("group: {from: t, by: [\"id % 3 as g\"], agg: [" + measures + "]}"))
        .hasSize(3);
  }

  /** Loads values, in every second of which a character is replaced, added or dropped. */
  private void load(Supplier<String> values, String noise, List<String> edges) throws SQLException {
    twins.load(damaged(values, noise, edges));
  }

  private List<String> damaged(Supplier<String> values, String noise, List<String> edges) {
    List<String> strings = new ArrayList<>(edges);
    for (int i = 0; i < ROWS; i++) {
      String value = values.get();
      int at = random.nextInt(Math.max(1, value.length()));
      if (i % 2 == 1 && !noise.isEmpty() && !Character.isSurrogate(value.charAt(at))) {
        String other =
            random.nextInt(4) == 0
                ? ""
                : String.valueOf(noise.charAt(random.nextInt(noise.length())));
        value =
            value.substring(0, at) + other + value.substring(at + (random.nextInt(3) == 0 ? 0 : 1));
      }
      strings.add(value);
    }
    return strings;
  }

  private String digits(int count) {
    return random.nextInt(1, 10)
        + random.ints(count - 1, 0, 10).mapToObj(Integer::toString).collect(Collectors.joining());
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
