package dev.teckel.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.teckel.api.JobBuilder;
import dev.teckel.api.Teckel;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Pipelines in a folder, on the server at an address. */
record Runs(Path folder, String url) {
  static final String SHARED_SERVER =
      System.getenv().getOrDefault("SPARK_CONNECT_URL", "sc://127.0.0.1:15002");

  /** Copies {@code t.csv} to {@code out.csv}. */
  static final String COPY =
      """
    input: [{name: t, format: csv, path: t.csv, options: {header: true}}]
    output: [{name: t, format: csv, path: out.csv, options: {header: true}}]
    """;

  JobBuilder job(String yaml) {
    return onDuckDb(yaml).backend("spark").backendOptions(Map.of("spark_connect_url", url));
  }

  RunResult run(String yaml) {
    return job(yaml).build().run();
  }

  JobBuilder onDuckDb(String yaml) {
    return Teckel.job()
        .document("pipeline.yaml", "version: \"3.0\"\n" + yaml)
        .baseDirectory(folder);
  }

  /** Runs a pipeline that writes {@code out.json} on both engines. */
  void assertAsOnDuckDb(String yaml) throws IOException {
    onDuckDb(yaml).build().run();
    String expected = read("out.json");
    Files.delete(folder.resolve("out.json"));
    run(yaml);
    assertThat(read("out.json")).isNotEmpty().isEqualTo(expected);
    Files.delete(folder.resolve("out.json"));
  }

  /**
   * The path and options of an asset at a URI. Hadoop's {@code viewfs} is a file system of its own,
   * which only these options can reach.
   */
  String mounted(String path, String options) {
    String table = "t" + Integer.toHexString(folder.hashCode());
    return "path: 'viewfs://%s/mount/%s', options: {fs.viewfs.impl.disable.cache: true, fs.viewfs.mounttable.%s.link./mount: '%s', %s}"
        .formatted(table, path, table, folder.toUri(), options);
  }

  Diagnostic failure(String yaml) {
    return catchThrowableOfType(TeckelException.class, () -> run(yaml)).diagnostics().get(0);
  }

  void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  List<String> names(String name) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve(name))) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }
}
