package dev.teckel.internal.files.read.csv;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CensusTest extends CsvRuleTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '¬',
      textBlock =
          """
      9~pending~120 ¦ ¦ numbers: `pending`
      $12.50~$9.00 ¦ ¦ amounts: `$12.50`
      7~12,50- ¦ ¦ amounts: `12,50-`
      7~(3) ¦ ¦ amounts: `(3)`
      5%~12% ¦ ¦ amounts: `5%`
      +5~-3 ¦ ¦ amounts: `+5`
      EUR 5~12 USD ¦ ¦ amounts: `EUR 5`
      1,234~12,500 ¦ ¦ numbers: `1,234`
      0.12345678901234567891~2 ¦ ¦ numbers: `0.12345678901234567891`
      01/02/2024~03/01/2024 ¦ ¦ dates: `01/02/2024`
      31.01.24~01.02.24 ¦ ¦ dates: `31.01.24`
      2024-01-31~0000-00-00~2024-02-01 ¦ ¦ dates: `0000-00-00`
      007~12~15 ¦ ¦ text
      12E3~7741~7742 ¦ ¦ text
      +4712345678~+4787654321 ¦ ¦ text
      912 345 678~913 345 678 ¦ ¦ text
      10.100.200.254~192.168.100.101 ¦ ¦ text
      1.2.10~1.10.2 ¦ ¦ text
      ABC 123~XYZ 456 ¦ ¦ text
      S~M~38~40 ¦ ¦ text
      12345678901234567890123~22345678901234567890123 ¦ ¦ text
      2024-01-31T10:00:00.123456789~2024-01-31T10:00:01.123456789 ¦ ¦ text
      9~-~-~-~10 ¦ ¦ numbers: `-`
      9~E1~E2~10~11 ¦ ¦ numbers: `E1`
      9 kg~10 kg ¦ ¦ amounts: `9 kg`
      90210~10001~10001-1234 ¦ ¦ text
      2024-01-31T10:00:00.123456789+01:00~2024-01-31T10:00:01.123456789+01:00 ¦ ¦ text
      """)
  void aColumnIsNearlyTypedIfMostOfItIs(String content, String options, String expected)
      throws IOException {
    assertThat(
            read(
                "a|b~|1~" + content.replace("~", "|1~") + "|1",
                options,
                dataset ->
                    dataset
                        .inferredText()
                        .get(0)
                        .nearlyTyped()
                        .map(
                            doubt ->
                                doubt.kind()
                                    + ": "
                                    + doubt.evidence().replaceFirst(" on line.*", ""))
                        .orElse("text")))
        .isEqualTo(expected);
  }
}
