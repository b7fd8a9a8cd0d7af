package dev.teckel.internal.files.read.csv;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SeparatorsTest extends CsvRuleTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '¬',
      textBlock =
          """
      tea;2,50~cake;3,75 ¦ header=false ¦ line 1: sep: ","
      id,a|b~1,c|d ¦ ¦ line 1: sep: ","
      id,a|b~1,c|d~2,e ¦ ¦ 2 × id long, a|b string
      1,"a;b"~2,"c;d" ¦ header=false ¦ 2 × _c0 long, _c1 string
      tea;"2,50"~cake;"3,75" ¦ header=false ¦ 2 × _c0 string, _c1 double
      """)
  void twoThatFitAreRefused(String content, String options, String expected) throws IOException {
    assertThat(read(content, options)).isEqualTo(expected);
  }
}
