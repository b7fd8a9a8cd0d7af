package dev.teckel.internal.files.read.csv;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TitlesTest extends CsvRuleTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '¬',
      textBlock =
          """
      Stock,,~,,~id,item,qty~1,nut,5 ¦ ¦ 1 × id long, item string, qty long
      Stock,~item,qty~nut,5 ¦ ¦ 1 × item string, qty long
      ,Stock,~,,~id,item,qty ¦ ¦ 0 × id string, item string, qty string
      Stock list,,~id,item,town~a,nut,Ulm ¦ ¦ 1 × id string, item string, town string
      Sales,,~,,~shop,2023,2024~A,1,2 ¦ ¦ 1 × shop string, 2023 long, 2024 long
      Account;1;;~Owner;Ann;;~day;text;n;m~2024-03-01;rent;5;6 ¦ ¦ 1 × day date, text string, n long, m long
      Account;1~Owner;Ann~day;text;n~2024-03-01;rent;5 ¦ ¦ 1 × day date, text string, n long
      Sales, March~id;n~1;2,5 ¦ ¦ 1 × id long, n double
      Sales, March~~id,a,b~1,2,3 ¦ ¦ 1 × id long, a long, b long
      Stock~~id,qty ¦ ¦ 0 × id string, qty string
      Stock~first,last~Ann,Lee ¦ ¦ 1 × first string, last string
      ,value~0,a~1,b ¦ ¦ 2 × _c0 long, value string
      ,a,b~x,y,z ¦ ¦ 1 × _c0 string, a string, b string
      name~Lee, Ann~Wu, Li ¦ ¦ 2 × name string
      name,town~Ann,Ulm~Lee,Bob,Rome~Wu,Li,Bonn ¦ ¦ line 3: a bad row
      Stock~a,b~c,d~e ¦ ¦ line 2: skipRows: 1
      Stock~a,b~c,d~e ¦ skipRows=0 ¦ 3 × Stock string
      Stock~1,a~2,b ¦ header=false ¦ line 2: skipRows: 1
      ,,value~DE,Ulm,low~FR,Nice,high ¦ ¦ 2 × _c0 string, _c1 string, value string
      name,,~Ann,Ulm,red~Bob,Kiel,blue ¦ ¦ line 2: skipRows: 1
      Full name,~Ann,~Bob,call him ¦ ¦ line 3: skipRows: 2
      name,town,~Ann,Ulm,~,,~Bob,Kiel,moved ¦ ¦ line 4: skipRows: 3
      name~Ann~~Bob,call him ¦ ¦ line 4: skipRows: 3
      Stock,,~March,,~,,~id,item,qty ¦ ¦ 0 × id string, item string, qty string
      Stock list,,~id,item,qty ¦ ¦ 0 × id string, item string, qty string
      Account,12,~Owner,Ann,~,,~day,text,n ¦ ¦ 0 × day string, text string, n string
      qty,~5,~,~open,ask~7,~8, ¦ ¦ line 4: skipRows: 3
      Full name,sold,~Ann,open,ask~Bob,3,~Cy,4, ¦ ¦ line 2: skipRows: 1
      code,~A7,~B8,check~12,~13, ¦ ¦ line 3: skipRows: 2
      Stock,~id,note~1,~2, ¦ ¦ 2 × id long, note string
      Owner;Ann;~Account;12;~;;~day;out;in~2024-03-01;5; ¦ ¦ 1 × day date, out long, in string
      Owner;Ann;~Account;12;~day;out;in~2024-03-01;5; ¦ ¦ 1 × day date, out long, in string
      Owner;Ann Lee;~day;text;n~2024-03-01;;5 ¦ ¦ 1 × day date, text string, n long
      name,town~Ann,Ulm,x~Bob,Kiel,5 ¦ ¦ line 2: a bad row
      """)
  void titlesAreSkippedAndRowsAreNot(String content, String options, String expected)
      throws IOException {
    assertThat(read(content, options)).isEqualTo(expected);
  }
}
