package dev.teckel.internal.parser.lex;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuotesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          SQL   | a '; --' "b;" -- c       | a '____' "b;"_____
          SQL   | a /* b /* c */ d */;     | a _________________;
          SQL   | $x$;$x$, e'\\';'         | '_____', e'___'
          MYSQL | 'a\\'; -- b', 1--1; # c  | '_________', 1--1;____
          MYSQL | /* a /* b */ `c(`, "d"   | ____________ `c(`, '_'
          """)
  void blanksStringsAndComments(Quotes.Language language, String query, String expected) {
    assertThat(Quotes.blanked(language, query)).isEqualTo(expected.replace('_', ' '));
  }
}
