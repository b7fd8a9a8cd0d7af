package dev.teckel.internal.files.read.csv;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TotalsRowTest extends CsvRuleTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '¬',
      textBlock =
          """
      shop,n~A,10~B,32~Total,42 ¦ inferSchema=false ¦ line 4: skipFooter: 1
      shop,n,mean~A,10,1~B,32,3~GRAND TOTAL:,42,2 ¦ ¦ line 4: skipFooter: 1
      shop;n~A;1,04 €~B;2,04 €~Summe;3,09 € ¦ ¦ line 4: skipFooter: 1
      shop,n~A,10~Subtotal,10~B,32~Subtotal,32~Total,42 ¦ ¦ line 6: skipFooter: 1
      shop,n~A,10~B,32~~Total,42~~Source: us ¦ ¦ line 5: skipFooter: 2
      shop,n~A,10~B,32~,42 ¦ ¦ line 4: skipFooter: 1
      a,b~1,10~2,20~4,40~7,70 ¦ ¦ line 5: skipFooter: 1
      shop,n~A,10~B,32~Total,42 ¦ skipFooter=1 ¦ 2 × shop string, n long
      shop,n~Shell,10~BP,32~Total,17 ¦ ¦ 3 × shop string, n long
      shop,n~A,10~B,32~C,42 ¦ ¦ 3 × shop string, n long
      shop,n~,10~B,32~,42 ¦ ¦ 3 × shop string, n long
      shop,n~A,1~B,2~,3 ¦ ¦ 3 × shop string, n long
      id,n~1,10~2,20~3, ¦ ¦ 3 × id long, n long
      shop,n,m~A,3,1.5~B,5,2~Total,8,3.5~Average,4,1.75 ¦ ¦ line 4: skipFooter: 2
      shop,n~A,3~B,5~Total,8~Source: us, ¦ ¦ line 4: skipFooter: 2
      shop,n~A,3~B,5~*,8 ¦ ¦ line 4: skipFooter: 1
      shop,n~A,10~B,21~C,5~Total,37 ¦ ¦ line 5: skipFooter: 1
      shop,n~A,3~B,5~Total for all of the shops in May,8 ¦ ¦ line 4: skipFooter: 1
      shop,n,fee~A,3,0~B,5,0~Total Energies,6,0 ¦ ¦ 3 × shop string, n long, fee long
      item,n,price~A,1,2.5~B,1,1.1~All Bran,2,3.9 ¦ ¦ 3 × item string, n long, price double
      """)
  void aRowOfSumsIsRefused(String content, String options, String expected) throws IOException {
    assertThat(read(content, options)).isEqualTo(expected);
  }
}
