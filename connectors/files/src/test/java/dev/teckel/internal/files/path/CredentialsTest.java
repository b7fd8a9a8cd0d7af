package dev.teckel.internal.files.path;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CredentialsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          password: a b,c                      | password: *****
          {password: hush, dbtable: t}}        | {password: ****, dbtable: t}}
          {user: u, Password: 'it''s}'}}       | {user: u, Password: ********}}
          {"password":"a\\"b", "x": 1}          | {"password":******, "x": 1}
          fs.s3a.secret.key: hush              | fs.s3a.secret.key: ****
          path: "jdbc:x://db?password=hush&a"  | path: "jdbc:x://db?password=****&a"
          password: "{{secrets.db}}"           | password: "{{secrets.db}}"
          filter: password = 1                 | filter: password = 1
          """)
  void aLineOfADocumentShowsNoPassword(String line, String shown) {
    assertThat(Credentials.hiddenInLine(line)).isEqualTo(shown);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          jdbc:x://db?password=a;b c'd"e&sslpassword=f&u=1 | jdbc:x://db?password=***&sslpassword=***&u=1
          at `jdbc:x://db?password=a b`: no table         | at `jdbc:x://db?password=***`: no table
          {"path": "jdbc:x://db?password=a;b", "n": 1}    | {"path": "jdbc:x://db?password=***", "n": 1}
          from jdbc:x://db?password=a b (jdbc)            | from jdbc:x://db?password=*** (jdbc)
          postgres://me:hush@db/x                         | postgres://***@db/x
          https://me:p@ss@bi/d?monkey=1&api_key=k#token=t | https://***@bi/d?monkey=1&api_key=***#token=***
          https://bi/embed/eyJhb.eyJzd.c2ln?tab=a@b       | https://bi/embed/***?tab=a@b
          https://s3/o?X-Amz-Signature=ab&sig=cd          | https://s3/o?X-Amz-Signature=***&sig=***
          """)
  void noPartOfAPasswordInAUrlIsShown(String text, String shown) {
    assertThat(Credentials.hiddenInUrls(text)).isEqualTo(shown);
  }

  @ParameterizedTest
  @CsvSource({
    "s3a://key:hu@sh@bucket/a@b, s3a://bucket/a@b, s3a://***@bucket/a@b",
    "jdbc:oracle:thin:scott/hush@db:1521/x, jdbc:oracle:thin:db:1521/x, jdbc:oracle:thin:***@db:1521/x",
    "jdbc:sqlserver://db;PWD=hush;a=1, jdbc:sqlserver://db, jdbc:sqlserver://db;PWD=***;a=1",
    "jdbc:mysql://db/x?password=hush&a=1, jdbc:mysql://db/x, jdbc:mysql://db/x?password=***&a=1",
    "hdfs://host:8020/a, hdfs://host:8020/a, hdfs://host:8020/a"
  })
  void aLoginIsNotShown(String url, String alone, String quoted) {
    assertThat(Credentials.removed(url)).isEqualTo(alone);
    assertThat(Credentials.hidden("no " + url + " here")).isEqualTo("no " + quoted + " here");
  }
}
