package dev.teckel.internal.duckdb.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.duckdb.engine.Database;
import dev.teckel.model.type.SimpleType;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScalarTextTest {
  private static final LocalDateTime EPOCH = LocalDateTime.of(1970, 1, 1, 0, 0);
  private static final long FIRST = -62_135_596_800_000_000L;
  private static final long LAST = 253_402_300_799_999_999L;

  @TempDir Path spill;

  @Test
  void timestampsAreWrittenAsJavaWritesThem() throws SQLException {
    Random random = new Random(17);
    List<Long> micros = new ArrayList<>(List.of(FIRST, -1L, 0L, 1L, LAST));
    for (int i = 0; i < 500; i++) {
      long unit = (long) Math.pow(10, random.nextInt(9));
      micros.add(random.nextLong(FIRST, LAST) / unit * unit);
    }
    List<String> expected = new ArrayList<>();
    for (long value : micros) {
      String text =
          DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(EPOCH.plus(value, ChronoUnit.MICROS));
      expected.add(text + " " + text + "Z");
    }
    expected.add("null null");

    String query =
        "SELECT %s, %s FROM (SELECT make_timestamp(n) AS a, make_timestamptz(n) AS b"
                .formatted(
                    ScalarText.ISO.text("a", SimpleType.TIMESTAMP_NTZ),
                    ScalarText.ISO.text("b", SimpleType.TIMESTAMP))
            + (" FROM unnest(list_append(" + micros + ", NULL)) t(n))");
    assertThat(pairs(query)).isEqualTo(expected);
  }

  @Test
  void everyPowerOfTwoReadsBack() throws SQLException {
    String query =
        "SELECT %s, %s FROM (SELECT pow(2, n) AS a, -a AS b FROM range(-1074, 1024) t(n))"
            .formatted(
                ScalarText.ISO.text("a", SimpleType.DOUBLE),
                ScalarText.ISO.text("b", SimpleType.DOUBLE));
    List<String> written = pairs(query);

    assertThat(written).contains("8.535058474086213e+242 -8.535058474086213e+242");
    for (int power = -1074; power < 1024; power++) {
      assertThat(written.get(power + 1074).split(" "))
          .extracting(Double::valueOf)
          .containsExactly(Math.scalb(1.0, power), Math.scalb(-1.0, power));
    }
  }

  private List<String> pairs(String query) throws SQLException {
    try (Database database = new Database(spill, OptionalLong.empty(), OptionalInt.of(1))) {
      return database.query(
          query,
          rows -> {
            List<String> texts = new ArrayList<>();
            while (rows.next()) {
              texts.add(rows.getString(1) + " " + rows.getString(2));
            }
            return texts;
          });
    }
  }
}
