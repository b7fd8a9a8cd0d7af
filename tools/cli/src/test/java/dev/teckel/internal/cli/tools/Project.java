package dev.teckel.internal.cli.tools;

import dev.teckel.internal.cli.Call;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A folder of files, in which the command is called. */
record Project(Path folder) {
  static final String HEAD =
      """
      version: "3.0"
      input:
        - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      """;

  /** A folder with {@code t.csv}, which {@link #HEAD} reads. */
  static Project in(Path folder) {
    return new Project(folder).with("t.csv", "id,city,amount\n1,Oslo,30\n2,Lima,5\n3,Oslo,12\n");
  }

  Project with(String name, String text) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), text);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes {@code p.yaml}, with these steps, and an output of the asset {@code s}. */
  Project withSteps(String... steps) {
    return with(
        "p.yaml",
        HEAD
            + "transformation:\n  - "
            + String.join("\n  - ", steps)
            + "\noutput: [{name: s, format: json, path: out.json}]\n");
  }

  Call call(String... words) {
    return Call.in(folder, words);
  }

  List<String> files() {
    return Stream.of(folder.toFile().list()).sorted().toList();
  }
}
