package dev.teckel.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Comparisons with literals are settled before the run, so that the Parquet reader gets them. */
class PushedFiltersTest {
  private static final List<String> MOMENTS =
      List.of(
          "2024",
          "2024-2",
          "2024-2-3",
          " 2024-02-03 ",
          "2024-02-03 4:05",
          "2024-02-03T23:05:06.5-02:00",
          "2024-02-03 00:05:06+0530",
          "2024-02-03 04:05:06 +02",
          "2024-02-03 04:05:06 UTC",
          "2024-03-31 02:30:00 Europe/Madrid",
          "2024-10-27 02:30:00 Europe/Madrid");

  @TempDir Path folder;

  private Job job(String format, String step) {
    String yaml =
        "version: \"3.0\"\ninput: [{name: t, format: "
            + format
            + ", path: t."
            + format
            + "}]\ntransformation: [{name: s, "
            + step
            + "}]\noutput: [{name: s, format: csv, path: out.csv, mode: overwrite}]\n";
    return Teckel.job().document("p.yaml", yaml).baseDirectory(folder).build();
  }

  /** Each row of the result, which has one column for each condition. */
  private List<String> evaluate(String json, List<String> conditions) throws Exception {
    Files.writeString(folder.resolve("t.json"), json);
    StringJoiner columns = new StringJoiner(", ", "select: {from: t, columns: [", "]}");
    for (int i = 0; i < conditions.size(); i++) {
      columns.add("\"" + conditions.get(i) + " as c" + i + "\"");
    }
    job("json", columns.toString()).run();
    return Files.readAllLines(folder.resolve("out.csv"));
  }

  @Test
  void theReaderComparesTheBareColumn() throws Exception {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute(
          "COPY (SELECT DATE '2024-01-01' + range::INT AS d, d::TIMESTAMPTZ AS t FROM range(99)) TO '"
              + folder.resolve("t.parquet")
              + "'");
      for (String filter :
          List.of(
              "d >= '2024-02-01'",
              "d = '2024-2-1'",
              "t >= '2024-02-01T03:00:00+02:00'",
              "d = TIMESTAMP '2024-02-01 00:00:00'",
              "TIMESTAMP '2024-02-01 10:00:00' > d")) {
        String sql = job("parquet", "where: {from: t, filter: \"" + filter + "\"}").explainSql();
        assertThat(sql).as(filter).doesNotContain("error(", "teckel_");
        try (ResultSet plan = statement.executeQuery("EXPLAIN (FORMAT json) " + sql)) {
          plan.next();
          assertThat(plan.getString(2)).as(filter).containsPattern("\"Filters\": \"\\(f\\d [<=>]");
        }
      }
    }
  }

  @Test
  void aLiteralIsReadAsTheSameTextInAColumnIs() throws Exception {
    StringJoiner rows = new StringJoiner("\n");
    MOMENTS.forEach(moment -> rows.add("{\"s\": \"" + moment + "\"}"));
    List<String> conditions = new ArrayList<>();
    for (String type : List.of("date", "timestamp", "timestamp_ntz")) {
      StringJoiner literal = new StringJoiner(" ", "CASE s ", " END");
      for (String moment : MOMENTS) {
        literal.add("WHEN '" + moment + "' THEN CAST('" + moment + "' AS " + type + ")");
      }
      conditions.add("CAST(s AS " + type + ") = " + literal);
    }
    assertThat(evaluate(rows.toString(), conditions))
        .hasSameSizeAs(MOMENTS)
        .containsOnly("true,true,true");
  }

  @Test
  void aDateMeetsATimestampAtItsMidnight() throws Exception {
    List<String> conditions = new ArrayList<>();
    for (String time : List.of("00:00:00", "00:00:00.000001")) {
      for (String op : List.of("<", "<=", "=", "<>", ">=", ">")) {
        String moment = "TIMESTAMP '1969-12-30 " + time + "'";
        for (String form :
            List.of("(@ " + op + " " + moment + ")", "(" + moment + " " + op + " @)")) {
          conditions.add(
              form.replace("@", "CAST(s AS date)")
                  + " = "
                  + form.replace("@", "CAST(s AS timestamp)"));
        }
      }
    }
    conditions.add("NOT array_contains(array(CAST(s AS date)), TIMESTAMP '1969-12-30 10:00:00')");
    assertThat(
            evaluate(
                "{\"s\": \"1969-12-29\"}\n{\"s\": \"1969-12-30\"}\n{\"s\": \"1969-12-31\"}\n",
                conditions))
        .hasSize(3)
        .allMatch(row -> row.matches("true(,true)+"));
  }
}
