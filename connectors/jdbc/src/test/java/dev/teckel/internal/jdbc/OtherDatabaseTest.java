package dev.teckel.internal.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.teckel.api.ExplainFormat;
import dev.teckel.api.Job;
import dev.teckel.model.diagnostic.TeckelException;
import org.junit.jupiter.api.Test;

/** H2 stands for the databases that are reached through plain JDBC. */
class OtherDatabaseTest extends DatabaseContract {
  @Override
  String url() {
    return "jdbc:h2:mem:" + folder.getFileName() + ";DB_CLOSE_DELAY=-1";
  }

  @Test
  void namesWhatIsWrongWithADriver() {
    assertThat(failure(reading("dbtable: t, url: 'jdbc:db2://host/x'")))
        .isEqualTo(
            "E-X-UNSUPPORTED input `t` has a URL that starts with `jdbc:db2:`, and no driver takes it");
    assertThat(failure(reading("dbtable: t, driver: a.B")))
        .isEqualTo("E-X-UNSUPPORTED input `t` names the driver `a.B`, which is not installed");
    assertThat(failure(reading("dbtable: t, driver: java.lang.String")))
        .isEqualTo("E-X-FIELD input `t` cannot use `java.lang.String` as its option `driver`");
  }

  @Test
  void noPasswordIsShown() {
    String yaml =
        """
        input: [{name: t, format: jdbc, path: "jdbc:h2:mem:x;PASSWORD=hush-1", options: {dbtable: t, password: hush-2}}]
        output: [{name: t, format: jdbc, path: "jdbc:h2:mem:x;PASSWORD=hush-1", options: {dbtable: u, password: hush-2}}]
        """;
    Job job = job(yaml).report(folder.resolve("report.json")).build();
    assertThat(catchThrowableOfType(TeckelException.class, job::run))
        .hasMessageContaining("jdbc:h2:mem:x")
        .satisfies(
            failure -> assertThat(failure.toString() + failure.getCause()).doesNotContain("hush"));
    assertThat(folder.resolve("report.json")).content().doesNotContain("hush");
    for (ExplainFormat format : ExplainFormat.values()) {
      assertThat(job(yaml).build().explain(format)).doesNotContain("hush");
    }
  }

  @Test
  void aTimeThatItsColumnWouldRoundIsRefused() throws Exception {
    sql("CREATE TABLE t (id BIGINT, name TIMESTAMP(0))");
    String yaml =
        people("1,2024-12-31 23:59:59\n2,2024-12-31 23:59:59.7\n")
                .replace("name string", "name timestamp_ntz")
            + "  - {name: t, DB, mode: append, options: {dbtable: t}}";
    assertThat(failure(yaml)).endsWith("the column `NAME` would change `2024-12-31T23:59:59.7`");
  }
}
