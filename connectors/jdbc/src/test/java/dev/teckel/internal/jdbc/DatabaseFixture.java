package dev.teckel.internal.jdbc;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.teckel.api.Job;
import dev.teckel.api.JobBuilder;
import dev.teckel.api.RunListener;
import dev.teckel.api.Teckel;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.io.TempDir;

/** An empty database, and pipelines that use it. */
abstract class DatabaseFixture {
  @TempDir Path folder;
  final List<Diagnostic> diagnostics = new CopyOnWriteArrayList<>();

  abstract String url();

  Connection connect() throws SQLException {
    return DriverManager.getConnection(url());
  }

  /** Runs statements, each in a transaction of its own. */
  void sql(String... statements) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  /** The rows of a query, with bars between their values. */
  List<String> rows(String query) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      List<String> lines = new ArrayList<>();
      while (rows.next()) {
        StringJoiner line = new StringJoiner("|");
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
          line.add(rows.getString(i));
        }
        lines.add(line.toString());
      }
      return lines;
    }
  }

  /** A job whose document has {@code DB} for the format and path of a table. */
  JobBuilder job(String yaml) {
    return Teckel.job()
        .document(
            "p.yaml",
            "version: \"3.0\"\n" + yaml.replace("DB", "format: jdbc, path: \"" + url() + "\""))
        .baseDirectory(folder)
        .listener(
            new RunListener() {
              @Override
              public void diagnostic(Diagnostic diagnostic) {
                diagnostics.add(diagnostic);
              }
            });
  }

  RunResult run(String yaml) {
    return job(yaml).build().run();
  }

  /** The code and message of a failure, with {@code URL} for the database. */
  String failure(String yaml) {
    return failure(job(yaml).build());
  }

  static String failure(Job job) {
    Diagnostic error = catchThrowableOfType(TeckelException.class, job::run).diagnostics().get(0);
    return error.code().orElseThrow().code()
        + " "
        + error.message().replaceAll("`jdbc:\\w+:[^`]+`", "URL");
  }

  /**
   * The start of a document whose input {@code t} has these rows of {@code id} and {@code name}.
   */
  String people(String csv) throws IOException {
    Files.writeString(folder.resolve("t.csv"), csv);
    return """
        input:
          - {name: t, format: csv, path: t.csv, options: {sep: ",", schema: "id long, name string"}}
        output:
        """;
  }

  /** What an input with these options reads, as JSON lines. */
  String read(String options) throws IOException {
    run(reading(options));
    return Files.readString(folder.resolve("read.json"));
  }

  static String reading(String options) {
    return "input: [{name: t, DB, options: {"
        + options
        + "}}]\noutput: [{name: t, format: json, path: read.json, mode: overwrite}]";
  }
}
