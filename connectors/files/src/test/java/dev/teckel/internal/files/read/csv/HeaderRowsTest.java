package dev.teckel.internal.files.read.csv;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeaderRowsTest extends CsvRuleTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '¬',
      textBlock =
          """
      t,temp~s,degC~0,20.5 ¦ ¦ line 2: headerRows: 2
      site,temp~,degC~a,20~b,21 ¦ inferSchema=false ¦ line 2: headerRows: 2
      site,temp~-,degC~a,20~b,NA~c,21 ¦ ¦ line 2: headerRows: 2
      t,temp~s,degC~0,20.5 ¦ headerRows=2 ¦ 1 × t long, temp double
      t,temp~s,degC~0,20.5 ¦ headerRows=1 ¦ 2 × t string, temp string
      t,temp~s,degC~0,20.5 ¦ schema=t string, temp string ¦ 2 × t string, temp string
      name,qty~Ann,pending~Bob,3~Cy,4 ¦ ¦ 3 × name string, qty string
      a,b~NA,NA~1,2~3,4 ¦ ¦ 3 × a long, b long
      Who,,Where,~id,name,town,zip~1,a,b,2 ¦ ¦ line 2: skipRows: 1
      name,a,b~x,NaN,None~y,1.5,2.5~z,1,2 ¦ ¦ 3 × name string, a string, b string
      t,ratio,temp~s,1,K~1,2.5,3.5 ¦ ¦ line 2: headerRows: 2
      site,temp~name,degC~Ulm,3.5~Kiel,3 ¦ ¦ line 2: headerRows: 2
      id,qty~1,pending~2,3~3,4 ¦ ¦ 3 × id long, qty string
      id,name~--,----~1,Ann ¦ ¦ 1 × id long, name string
      """)
  void aFirstRowOfWordsAboveValuesIsRefused(String content, String options, String expected)
      throws IOException {
    assertThat(read(content, options)).isEqualTo(expected);
  }
}
