package dev.teckel.internal.files.read.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InferenceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      0;-9223372036854775808;9223372036854775807 | a long
      9223372036854775808 | a string
      +4712345678 | a string
      9007199254740992;.5;-1E-300;0.30000000000000004 | a double
      9007199254740993;0.5 | a string
      1234567890123456.7 | a string
      1e400 | a string
      00.5 | a string
      1. | a string
      1,5;2 | a double with a decimal comma
      1,234;12,500 | a string
      1.234,50;7 | a double with a decimal comma
      1,234.50;1 234.5;1'234.5 | a double
      1,234,567;950 | a long
      1.234.567 | a long with a decimal comma
      -1.234.567;-100.200.300.400 | a long with a decimal comma
      1 200;950 | a long
      912 345 678 | a string
      10.100.200.254 | a string
      1,23,456 | a string
      12E3;7741 | a string
      12E3;0.5 | a double
      1e+05;7 | a double
      1; 2 ;NA;N/A;#N/A;NULL;null;\\N; | a long
      NA;null | a string
      1;n/a | a string
      1,5;2.5 | a string
      TRUE;false | a boolean
      true;1 | a string
      2024-02-29;2024-03-01 10:00;2024-03-01T10:00:00.123456000-0330 | a timestamp
      2024-03-01T10:00:00.1234567 | a string
      2023-02-29 | a string
      2024-03-01;2024-3-2 | a date spelled yyyy-M-d
      1.2.2024;13.2.2024 | a date spelled d.M.yyyy
      02-13-2024 | a date spelled M-d-yyyy
      1 May 2024 | a date spelled d MMM yyyy
      1-May-2024;1-JUNE-2024 | a date spelled d-MMMM-yyyy
      Jan 31, 2024 | a date spelled MMM d, yyyy
      1/2/2024 | a string
      13/2/2024;2/13/2024 | a string
      31/1/24 | a string
      31/01/2024 10:30;1/2/2024 | a timestamp spelled d/M/yyyy
      3/25/2024 1:05 PM;3/25/2024, 12:00:01 am | a timestamp spelled M/d/yyyy
      3/25/2024 13:05 PM | a string
      2024-03-25 13:05:00 +01:00;2024-03-25T13:05:00Z | a timestamp spelled yyyy-M-d
      2024-03-25 13:05 BST | a string
      1/2/2024 10:30 | a string
      1.2.10 | a string
      """)
  void aColumnTakesTheReadingThatLosesNothing(String values, String expected) {
    assertThat(inferred(values.split(";", -1)).expected()).isEqualTo(expected);
  }

  @Test
  void whateverAValueIsSpelledLikeItsColumnReadsIt() {
    List<String> usual =
        List.of(
            "1.234.567",
            "10.100.200.254",
            "1,234,567.50",
            "1 234,5",
            "1.5e-10",
            "13/2/2024 1:05:09 PM",
            "Jan 31, 2024 13:05:09.5 +01:00",
            "31-May-2024, 1:05",
            "2024-03-25T13:05:00.123456 UTC",
            "2024-03-25 13:05-0330");
    String marks = "0129-+.,:/ 'eTZ\t\u00a0\u202f\u0663";
    Random random = new Random(1);
    for (int i = 0; i < 30_000; i++) {
      StringBuilder value = new StringBuilder(usual.get(i % usual.size()));
      for (int edits = random.nextInt(1, 4); edits > 0; edits--) {
        int at = random.nextInt(value.length() + 1);
        int mark = random.nextInt(marks.length());
        value.replace(at, at + random.nextInt(3), marks.substring(mark, mark + random.nextInt(2)));
      }
      inferred(value.toString());
      Look.of(value.toString());
    }
  }

  /** The reader of a column, once it is seen to read each of the values. */
  private static ValueReader inferred(String... values) {
    Inference inference = new Inference(false, Optional.empty(), Optional.empty());
    long facts = 0;
    for (String value : values) {
      byte[] bytes = value.getBytes(StandardCharsets.UTF_8);
      facts = inference.check(bytes, 0, bytes.length, facts);
    }
    DecimalMarks marks = DecimalMarks.of(Optional.empty(), new long[] {facts}, false);
    ValueReader reader = Verdict.of(facts, marks, Optional.empty(), Optional.empty()).orElseThrow();
    assertThat(values).allMatch(value -> reader.plain(value) != null || Missing.is(value));
    return reader;
  }

  @Test
  void aNumberIsExactJustWhereADoubleGivesItsDigitsBack() {
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      BigDecimal any =
          BigDecimal.valueOf(
              random.nextLong(1, 100_000_000_000_000_000L),
              random.nextBoolean() ? random.nextInt(1, 26) : random.nextInt(-280, 280));
      // Below a power of two, doubles lie closer together.
      BigDecimal power =
          new BigDecimal(Math.scalb(1.0, random.nextInt(-90, 90))).round(new MathContext(17));
      BigDecimal near = power.add(power.ulp().multiply(BigDecimal.valueOf(random.nextInt(-9, 9))));
      BigDecimal number = (i % 4 == 0 && near.precision() > 15 ? near : any).stripTrailingZeros();
      String text = number.toPlainString() + (number.scale() > 0 ? "" : ".0");
      boolean returns =
          new BigDecimal(Double.parseDouble(text))
                  .round(new MathContext(number.precision(), RoundingMode.HALF_EVEN))
                  .compareTo(number)
              == 0;
      assertThat(Numbers.isExactDouble(text.getBytes(StandardCharsets.UTF_8), 0, text.length()))
          .as(text)
          .isEqualTo(returns);
    }
  }
}
