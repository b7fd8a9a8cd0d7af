package dev.teckel.internal.files.read.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class UsualPatternTest {
  private final Random random = new Random(1);

  @Test
  void whatSurelyFitsIsWhatTheFormatterReads() {
    int sure = 0;
    for (int trial = 0; trial < 20_000; trial++) {
      String pattern = pattern();
      LocalDateTime moment =
          LocalDateTime.of(1900 + random.nextInt(200), 1, 1, 0, 0)
              .plusNanos((long) (random.nextDouble() * 366 * 86_400e9));
      StringBuilder text =
          new StringBuilder(
              DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH)
                  .format(
                      moment.atOffset(ZoneOffset.ofTotalSeconds(1800 * random.nextInt(-36, 37)))));
      if (random.nextBoolean()) {
        int at = random.nextInt(text.length());
        text.replace(at, at + random.nextInt(2), pick("", "0", "1", "3", "6", "9", " ", "t", "P"));
      }
      byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
      DateParser parser = new DateParser(pattern);
      sure += parser.surelyFits(bytes, 0, bytes.length) ? 1 : 0;

      assertThat(parser.parse(bytes, 0, bytes.length, true))
          .as("%s as %s", text, pattern)
          .isEqualTo(parser.byFormatter(text.toString(), true));
    }
    assertThat(sure).isGreaterThan(4000);
  }

  @Test
  void whatIsPlainUnderAPatternIsTheSameValueWithoutIt() {
    int plain = 0;
    for (int trial = 0; trial < 5_000; trial++) {
      String time =
          pick(" ", "'T'") + "HH:mm:ss" + pick("", ".S", ".SSSSSS") + pick("", "XXX", "xxx", "Z");
      String pattern = "yyyy-MM-dd" + pick("", time, time);
      StringBuilder text =
          new StringBuilder(
              DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH)
                  .format(
                      LocalDateTime.of(
                              random.nextBoolean() ? 2024 : 1 + 9998 * random.nextInt(2),
                              1,
                              1,
                              0,
                              0)
                          .plusNanos(random.nextLong(86_400_000_000_000L))
                          .atOffset(ZoneOffset.ofHours(9 * random.nextInt(-2, 3)))));
      if (random.nextBoolean()) {
        int at = random.nextInt(text.length());
        text.replace(at, at + random.nextInt(2), pick("", "0", "6", " ", "t", "Z"));
      }
      byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
      for (DataType type :
          List.of(SimpleType.DATE, SimpleType.TIMESTAMP, SimpleType.TIMESTAMP_NTZ)) {
        ValueReader reader = ValueReader.of(type, Optional.of(new DateParser(pattern)));
        if (reader.isPlain(bytes, 0, bytes.length)) {
          plain++;
          assertThat(ValueReader.of(type).isPlain(bytes, 0, bytes.length)).as("%s", text).isTrue();
          assertThat(ValueReader.of(type).plain(text.toString()))
              .as("%s as a %s in %s", text, type, pattern)
              .isEqualTo(reader.plain(text.toString()));
        }
      }
    }
    assertThat(plain).isGreaterThan(3000);
  }

  private String pattern() {
    List<String> date =
        Arrays.asList(pick("yyyy", "yy"), pick("M", "MM", "MMM", "MMMM"), pick("d", "dd"));
    Collections.shuffle(date, random);
    String time = pick("H:mm", "HH:mm:ss", "h:mm a", "hh:mm:ssa", "HH:mm:ss.S", "HH:mm:ssSSS'Z'");
    return String.join(pick("", "-", ". "), date)
        + (random.nextBoolean()
            ? ""
            : pick("", " ", "'T'")
                + time.replace(":", pick(":", ""))
                + pick("", "", "XXX", "xxx", " Z"));
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
