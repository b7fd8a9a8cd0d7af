package dev.teckel.internal.files.read.csv;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsvQuotingTest extends CsvRuleTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '¬',
      textBlock =
          """
      id→text~1→"Stop," she said~2→"open ¦ ¦ 2 × id long, text string
      "id"→"text"~"1"→"cut ¦ ¦ line 2: a bad row
      id,text~1,"Stop," she said ¦ ¦ line 2: a bad row
      id,size~1,"a~2,b~3,c" ¦ ¦ line 2: quote: ""
      id,size~1,"a~2,b~3,c" ¦ quote=" ¦ 1 × id long, size string
      id,size~1,"a~2,b~3,c" ¦ quote= ¦ 3 × id long, size string
      id,address~1,"Mill Lane~Ulm, Donau" ¦ ¦ 1 × id long, address string
      name,address~Ann,"Mill Lane~Ulm, Donau"~Bo,"Quay 1~Kiel" ¦ ¦ 2 × name string, address string
      'id','name'~1,'Lee, Ann' ¦ ¦ line 1: quote: "'"
      'id','name'~1,'Lee, Ann' ¦ quote=' ¦ 1 × id long, name string
      'tis,'x'~a,b ¦ ¦ 1 × 'tis string, 'x' string
      """)
  void quotesHaveOneMeaningOrAreRefused(String content, String options, String expected)
      throws IOException {
    assertThat(read(content, options)).isEqualTo(expected);
  }
}
