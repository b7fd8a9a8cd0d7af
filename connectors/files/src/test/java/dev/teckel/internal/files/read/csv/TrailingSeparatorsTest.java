package dev.teckel.internal.files.read.csv;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrailingSeparatorsTest extends CsvRuleTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '¬',
      textBlock =
          """
      id,qty~1,5,~2,7, ¦ ¦ 2 × id long, qty long
      id,qty,~1,5~2,7 ¦ ¦ 2 × id long, qty long
      id,qty,,~1,5,,~2,7,, ¦ ¦ 2 × id long, qty long
      id,~1,~2, ¦ ¦ 2 × id long
      1|5|~2|7| ¦ header=false & schema=id long, qty long ¦ 2 × id long, qty long
      id,qty,~1,5,~2,7,x ¦ ¦ 2 × id long, qty long, _c2 string
      id,qty~1,5,~2,7~3,8 ¦ ¦ line 2: a bad row
      id,qty~1,5,~2,7,~3,8,x ¦ ¦ line 4: a bad row
      """)
  void theyMakeNoColumn(String content, String options, String expected) throws IOException {
    assertThat(read(content, options)).isEqualTo(expected);
  }
}
