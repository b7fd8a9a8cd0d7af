package dev.teckel.internal.files.read.csv;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnTypesTest extends CsvRuleTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '¬',
      textBlock =
          """
      a;b~1.200;x ¦ ¦ line 2: decimalSeparator: ","
      a;b~1,200;x ¦ ¦ line 2: decimalSeparator: ","
      a;b~1.200;2,5 ¦ ¦ 1 × a long, b double
      a;b~1.200;2.5 ¦ ¦ 1 × a double, b double
      a;b~1,659;48.13 ¦ ¦ line 2: decimalSeparator: ","
      a;b;c~1.200;2.5;2,5 ¦ ¦ line 2: decimalSeparator: ","
      a;b~1.200;x~0.250;y ¦ ¦ 2 × a double, b string
      a,b~1.200,x ¦ ¦ 1 × a double, b string
      a,b~"1,200",x ¦ ¦ 1 × a string, b string
      a,b~"1,200",2.5 ¦ ¦ 1 × a long, b double
      a,b~"1,2",x ¦ ¦ 1 × a string, b string
      a,b~"1.234,50","2,5" ¦ ¦ 1 × a double, b double
      a;b~1.200;2,5 ¦ schema=a long, b double ¦ 1 × a long, b double
      a,b~31.01.2024,1 ¦ dateFormat=MM/dd/yyyy ¦ correct the pattern, or remove it
      a,b~2024-01-31,1 ¦ timestampFormat=d/M/yyyy H:mm ¦ correct the pattern, or remove it
      a,b~,1 ¦ dateFormat=MM/dd/yyyy ¦ 1 × a string, b long
      a,b~01/31/2024,1 ¦ dateFormat=MM/dd/yyyy & inferSchema=false ¦ schema
      a,b~01/31/2024,25.03.2024 13:05~NA,NA ¦ dateFormat=MM/dd/yyyy ¦ 2 × a date, b timestamp
      """)
  void aTypeTakesOneReadingOrNone(String content, String options, String expected)
      throws IOException {
    assertThat(read(content, options)).isEqualTo(expected);
  }
}
