package dev.teckel.internal.files.read.csv;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowCursorTest extends CsvRuleTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '¬',
      textBlock =
          """
      id,qty~1,5~id,qty~2,7 ¦ ¦ 2 × id long, qty long
      "id","qty"~1,5~%s"id","qty"~2,7 ¦ ¦ 2 × id long, qty long
      id~1~id~2 ¦ ¦ 2 × id long
      word~a~word ¦ ¦ 2 × word string
      a,b~a,b ¦ header=false ¦ 2 × _c0 string, _c1 string
      """)
  void aRepeatedHeaderIsNoRow(String content, String options, String expected) throws IOException {
    assertThat(read(content.replace("%s", "\uFEFF"), options)).isEqualTo(expected);
  }
}
