package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.teckel.api.JobBuilder;
import dev.teckel.api.RunListener;
import dev.teckel.api.Teckel;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** A folder, and pipelines that copy from one place in it to another. */
abstract class Fixture {
  /** The types that all three formats have. */
  static final String TYPES =
      "id long, yes boolean, i integer, f float, d double, small decimal(9,2), big decimal(38,10),"
          + " s string, bin binary, day date, at timestamp, wall timestamp_ntz,"
          + " list array<array<long>>, rec struct<a:string,inner:struct<at:timestamp>>,"
          + " dict map<string,array<struct<n:decimal(20,0)>>>";

  /** Rows of those types, as Teckel writes them. */
  static final String ROWS =
      """
      {"id":1,"yes":true,"i":2147483647,"f":1.5,"d":0.1,"small":9999999.99,"big":9999999999999999999999999999.9999999999,"s":"é😀","bin":"AP8=","day":"9999-12-31","at":"2024-03-01T10:30:00.123456Z","wall":"2024-09-29T02:50:00.000001","list":[[1,null],[],null],"rec":{"a":"x","inner":{"at":"1970-01-01T00:00:00Z"}},"dict":{"k":[{"n":-99999999999999999999}],"none":null}}
      {"id":-9223372036854775808,"yes":false,"i":-2147483648,"f":-0.25,"d":-2.5,"small":-0.01,"big":-0.0000000001,"s":"","bin":"","day":"0001-01-01","at":"1500-02-28T23:59:58.5Z","wall":"1969-12-31T23:59:58.000999","list":[],"rec":{"a":null,"inner":null},"dict":{}}
      {"id":null,"yes":null,"i":null,"f":null,"d":null,"small":null,"big":null,"s":null,"bin":null,"day":null,"at":null,"wall":null,"list":null,"rec":null,"dict":null}
      """;

  @TempDir Path folder;
  final List<String> warnings = new CopyOnWriteArrayList<>();
  String backend = "duckdb";

  /** The fields of an input or an output. */
  static String at(String format, String path, String... options) {
    return "format: "
        + format
        + ", path: \""
        + path
        + "\", options: {"
        + String.join(", ", options)
        + "}";
  }

  static String mode(String mode, String place) {
    return "mode: " + mode + ", " + place;
  }

  /** An input of some lines of JSON. */
  String json(String schema, String lines) {
    String name = "rows-" + UUID.randomUUID() + ".json";
    write(name, lines.replace('\'', '"'));
    return at("json", name, "schema: \"" + schema + "\"");
  }

  /** An input of rows with the one column {@code id}. */
  String ids(long... ids) {
    return json(
        "id long",
        LongStream.of(ids).mapToObj(id -> "{'id':" + id + "}\n").collect(Collectors.joining()));
  }

  JobBuilder job(String yaml) {
    return Teckel.job()
        .document("p.yaml", "version: \"3.0\"\n" + yaml)
        .baseDirectory(folder)
        .backend(backend)
        .listener(
            new RunListener() {
              @Override
              public void diagnostic(Diagnostic diagnostic) {
                warnings.add(diagnostic.message() + String.join("", diagnostic.notes()));
              }
            });
  }

  /** A pipeline that writes all columns of an input, or else these expressions. */
  static String pipeline(String input, String output, String... columns) {
    String select =
        Stream.of(columns).map(column -> "\"" + column + "\"").collect(Collectors.joining(", "));
    return "input:\n  - {name: "
        + (columns.length == 0 ? "t" : "source")
        + ", "
        + input
        + "}\n"
        + (columns.length == 0
            ? ""
            : "transformation:\n  - {name: t, select: {from: source, columns: [" + select + "]}}\n")
        + "output:\n  - {name: t, "
        + output
        + "}\n";
  }

  void copy(String input, String output, String... columns) {
    job(pipeline(input, output, columns)).build().run();
  }

  /** An input's rows, as lines of JSON. */
  String rows(String input, String... columns) {
    String name = "read-" + UUID.randomUUID() + ".json";
    copy(input, at("json", name), columns);
    try {
      return Files.readString(folder.resolve(name));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The ids of the rows that pass some steps, which read {@code t} and end in {@code r}. */
  List<Long> idsAfter(String input, String... steps) throws IOException {
    job("input: [{name: t, "
            + input
            + "}]\ntransformation: ["
            + String.join(", ", steps)
            + ", {name: ids, select: {from: r, columns: [id]}}]\noutput: [{name: ids, format: csv, path: ids.csv, mode: overwrite, options: {header: false}}]")
        .build()
        .run();
    return Files.readAllLines(folder.resolve("ids.csv")).stream().map(Long::valueOf).toList();
  }

  static String where(String filter) {
    return "{name: r, where: {from: t, filter: \"" + filter + "\"}}";
  }

  /** The same with single quotes, for tests to spell. */
  List<String> lines(String input, String... columns) {
    return rows(input, columns).replace('"', '\'').lines().toList();
  }

  List<Long> idsIn(String input) {
    return rows(input, "id")
        .lines()
        .map(line -> Long.valueOf(line.replaceAll("[^0-9]", "")))
        .toList();
  }

  /** The types of some columns, with spaces between them. */
  String types(String input, String... columns) {
    String all =
        Stream.of(columns)
            .map(column -> "typeof(`" + column + "`)")
            .collect(Collectors.joining(", "));
    return rows(input, "concat_ws(' ', " + all + ") as t")
        .lines()
        .findFirst()
        .orElseThrow()
        .split("\"", -1)[3];
  }

  /** The code, the message and the help with which some work fails. */
  static String failureOf(Runnable work) {
    TeckelException failure = catchThrowableOfType(TeckelException.class, work::run);
    Diagnostic error = Objects.requireNonNull(failure, "it did not fail").diagnostics().get(0);
    return error.code().orElseThrow().code()
        + " "
        + error.message()
        + error.help().map(help -> "; " + help).orElse("");
  }

  void write(String name, String text) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), text);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The names of the files at any depth in a folder. */
  List<String> files(String name) throws IOException {
    Path top = folder.resolve(name);
    try (Stream<Path> all = Files.walk(top)) {
      return all.filter(Files::isRegularFile)
          .map(file -> top.relativize(file).toString())
          .sorted()
          .toList();
    }
  }

  /** Runs a pipeline, and other work once its outputs are opened and its input is too. */
  void runWith(String pipeline, Runnable meanwhile) {
    job(pipeline)
        .listener(
            new RunListener() {
              @Override
              public void inputOpened(String asset, String format, String path) {
                meanwhile.run();
              }
            })
        .build()
        .run();
  }
}
