package dev.teckel.internal.files.read.csv;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsvFooterTest extends CsvRuleTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '¬',
      textBlock =
          """
      id,qty~1,5~2,7~~Source: us~~(2 rows) ¦ ¦ 2 × id long, qty long
      id,qty~1,5~2,7~~Counted in May, by hand ¦ ¦ 2 × id long, qty long
      name,a,b~x,1,2~y,3,4~,,~Counted by hand,, ¦ ¦ 2 × name string, a long, b long
      day;text;n~2024-03-01;rent;5~~Balance;5 ¦ ¦ 1 × day date, text string, n long
      id,qty~1,5~,~, ¦ ¦ 1 × id long, qty long
      id,qty~1,5~,~, ¦ skipFooter=0 ¦ 3 × id long, qty long
      id,qty~1,5~, ¦ ¦ 2 × id long, qty long
      name,qty~Ann,5~~Bob Lee, ¦ ¦ 2 × name string, qty long
      id,qty~~No rows found ¦ ¦ 0 × id string, qty string
      id,qty~1,5~~2 ¦ ¦ line 4: a bad row
      id,qty~1,5~Source: us ¦ ¦ line 3: a bad row
      id,qty~1,5~Source: us ¦ skipFooter=1 ¦ 1 × id long, qty long
      name,qty~~Ann,5~~Bob ¦ ¦ line 5: a bad row
      id,qty~1,5 ¦ skipFooter=9 ¦ 0 × id string, qty string
      day,text,n~2024-03-01,Rent,9~~Not booked,Aldi,4 ¦ ¦ 2 × day string, text string, n long
      name,n~Alien,1~Heat,2~~Mission: Impossible,7 ¦ ¦ 3 × name string, n long
      name,n,town~Ann Lee,5,Ulm~,,~Cy Young,,Bonn ¦ ¦ 3 × name string, n long, town string
      name,n,m~Ann,1,2~Bob,2,3~~Cy,7 ¦ ¦ line 5: a bad row
      id,qty~1,5~~no data,no data ¦ nullValue=no data ¦ 2 × id long, qty long
      id,qty~1,5~,~-, ¦ nullValue=- ¦ 3 × id long, qty long
      id,qty~1,5~#N/A,#N/A~#N/A, ¦ ¦ 3 × id long, qty long
      id,qty~1,5~#N/A,~,~Checked, ¦ ¦ 2 × id long, qty long
      id,qty~1,5~~no data ¦ nullValue=no data ¦ 1 × id long, qty long
      name,n~Ann,1~~Source: us, in May ¦ ¦ 1 × name string, n long
      """)
  void notesAreSkippedAndRowsAreNot(String content, String options, String expected)
      throws IOException {
    assertThat(read(content, options)).isEqualTo(expected);
  }
}
