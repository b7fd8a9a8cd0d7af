package dev.teckel.internal.agreement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.api.JobBuilder;
import dev.teckel.api.RunListener;
import dev.teckel.api.Teckel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** An input's file changes once it has been checked, and before the engine scans it. */
@ParameterizedClass
@ValueSource(strings = {"duckdb", "datafusion", "polars", "spark"})
final class ChangedInputsIT {
  private static final String CSV =
      "format: csv, path: t.csv, options: {header: true, inferSchema: true}";
  private static final String OUT = "format: json, path: out.json";

  private interface Change {
    void make() throws IOException;
  }

  private final String backend;

  @TempDir Path folder;

  ChangedInputsIT(String backend) {
    this.backend = backend;
  }

  @BeforeEach
  void writeInput() throws IOException {
    Files.writeString(csv(), "a,b\n1,2\n");
  }

  @Test
  void appended() {
    assertStops(CSV, "", () -> Files.writeString(csv(), "2.6,007\n", StandardOpenOption.APPEND));
  }

  @Test
  void rewrittenWithItsSizeAndTimeKeptAndThenStored() {
    assertStops(
        CSV,
        "transformation: [{name: twice, union: {sources: [t, t]}}]",
        () -> {
          FileTime time = Files.getLastModifiedTime(csv());
          Files.writeString(csv(), "b,a\n2,1\n");
          Files.setLastModifiedTime(csv(), time);
        });
  }

  @Test
  void replaced() throws IOException {
    job(CSV, "", "format: parquet, path: t.parquet").build().run();
    Files.writeString(csv(), "b,a\n2,1\n");
    job(CSV, "", "format: parquet, path: new.parquet").build().run();
    assertStops(
        "format: parquet, path: t.parquet",
        "",
        () ->
            Files.move(
                folder.resolve("new.parquet"),
                folder.resolve("t.parquet"),
                StandardCopyOption.REPLACE_EXISTING));
  }

  @Test
  void byTheRunItself() {
    job(CSV, "", "format: csv, path: t.csv, mode: overwrite, options: {header: true, sep: ;}")
        .build()
        .run();
    assertThat(csv()).hasContent("a;b\n1;2\n");
  }

  private void assertStops(String input, String steps, Change change) {
    RunListener writer =
        new RunListener() {
          @Override
          public void inputOpened(String asset, String format, String path) {
            try {
              change.make();
            } catch (IOException failure) {
              throw new UncheckedIOException(failure);
            }
          }
        };
    assertThatThrownBy(job(input, steps, OUT).listener(writer).build()::run)
        .hasMessageContaining("error[E-X-DATA]: input `t` cannot read `t.")
        .hasMessageContaining("it changed while it was being read");
    assertThat(folder.resolve("out.json")).doesNotExist();
  }

  private JobBuilder job(String input, String steps, String output) {
    String yaml =
        "version: \"3.0\"\ninput: [{name: t, "
            + input
            + "}]\n"
            + steps
            + "\noutput: [{name: "
            + (steps.isEmpty() ? "t" : "twice")
            + ", "
            + output
            + "}]\n";
    return Teckel.job()
        .document("p.yaml", yaml)
        .baseDirectory(folder)
        .backend(backend)
        .environment(System.getenv());
  }

  private Path csv() {
    return folder.resolve("t.csv");
  }
}
