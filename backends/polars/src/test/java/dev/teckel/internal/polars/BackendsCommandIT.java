package dev.teckel.internal.polars;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.cli.Command;
import dev.teckel.internal.cli.args.CommandCall;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code teckel backends} with a cache of its own, the machine's Python and the real pip. */
class BackendsCommandIT {
  private static final String TESTED = PolarsTranslator.PACKAGE.tested();

  @TempDir Path folder;
  private final Map<String, String> environment = new HashMap<>(System.getenv());
  private Path own;

  /** A call that has begun. */
  private record Call(
      Command command, CompletableFuture<Integer> status, ByteArrayOutputStream said) {
    String endsWith(int expected) {
      int ended = status.join();
      String text = said.toString(StandardCharsets.UTF_8);
      assertThat(ended).as(text).isEqualTo(expected);
      return text;
    }
  }

  @BeforeEach
  void useAnEmptyCache() {
    environment.remove("TECKEL_PYTHON");
    environment.put("XDG_CACHE_HOME", folder.toString());
    own = folder.resolve("teckel/polars-" + TESTED);
  }

  private Call teckel(String... words) {
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    Command command =
        new Command(
            new CommandCall(
                List.of(words),
                folder,
                environment,
                InputStream.nullInputStream(),
                said,
                said,
                false,
                Optional.empty()));
    return new Call(
        command,
        CompletableFuture.supplyAsync(command::run, work -> new Thread(work).start()),
        said);
  }

  private Call install(String... options) {
    return teckel(
        Stream.concat(Stream.of("backends", "install", "polars"), Stream.of(options))
            .toArray(String[]::new));
  }

  private String state() {
    return teckel("backends").endsWith(0).replaceFirst("(?s).*\npolars +([^\n]*).*", "$1");
  }

  private List<String> cached() throws IOException {
    try (Stream<Path> files = Files.list(own.getParent())) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> !name.endsWith(".lock"))
          .toList();
    }
  }

  private Path script(String body) throws IOException {
    return Files.setPosixFilePermissions(
        Files.writeString(folder.resolve("python3"), "#!/bin/sh\n" + body),
        PosixFilePermissions.fromString("rwx------"));
  }

  @Test
  void twoAtOnceReplaceWhatIsBrokenWithOneThatRuns() throws IOException {
    Files.createDirectories(own.resolve("bin"));
    Files.createDirectories(own.resolveSibling(".polars-" + TESTED + ".draft1/new"));

    Call first = install();
    Call second = install();

    assertThat(first.endsWith(0) + second.endsWith(0))
        .containsOnlyOnce("installed polars " + TESTED + " in " + own + "\n")
        .containsOnlyOnce("polars " + TESTED + " is already in " + own + "\n");
    assertThat(cached()).containsExactly("polars-" + TESTED);
    assertThat(state()).isEqualTo(TESTED + ", in " + own.resolve("bin/python"));
    Files.writeString(folder.resolve("t.csv"), "a\n");
    Files.writeString(
        folder.resolve("p.yaml"),
        """
        version: "3.0"
        input: [{name: t, format: csv, path: t.csv}]
        output: [{name: t, format: json, path: out.json}]
        """);
    teckel("run", "p.yaml", "--backend", "polars").endsWith(0);
    assertThat(folder.resolve("out.json")).hasContent("{\"_c0\":\"a\"}");

    Files.writeString(
        folder.resolve("sitecustomize.py"), "import polars\npolars.__version__ = '9.0.0'\n");
    environment.put("PYTHONPATH", folder.toString());
    environment.put("TECKEL_PYTHON", own.resolve("bin/python").toString());
    assertThat(state())
        .isEqualTo(
            "9.0.0, in %1$s, is untested; run `%1$s -m pip install polars==%2$s`"
                .formatted(own.resolve("bin/python"), TESTED));

    Files.writeString(
        folder.resolve("sitecustomize.py"), "import polars\npolars.__version__ = '1.44.2'\n");
    assertThat(state()).startsWith("1.44.2, in " + own.resolve("bin/python") + ", is too old; run");
    Files.delete(folder.resolve("out.json"));
    assertThat(teckel("run", "p.yaml", "--backend", "polars").endsWith(1))
        .contains("error[E-X-BACKEND]", "has polars 1.44.2, and Teckel needs " + TESTED);
    assertThat(folder.resolve("out.json")).doesNotExist();
  }

  @Test
  void aMissingPackageNamesTheCommandThatInstallsIt() throws IOException {
    Path bare = script("PATH='" + environment.get("PATH") + "' exec python3 -S \"$@\"");
    environment.put("PATH", folder.toString());

    assertThat(state())
        .isEqualTo("missing from " + bare + "; run `teckel backends install polars`");
  }

  @Test
  void withoutPython() {
    environment.put("PATH", folder.toString());

    assertThat(state())
        .isEqualTo(
            "not ready: there is no Python; install it, and run `teckel backends install polars`");
    assertThat(install().endsWith(1))
        .contains("the polars backend needs Python, and none was found");
  }

  @Test
  void withoutVenv() throws IOException {
    Path python = script("echo 'No module named venv' >&2; exit 1");

    assertThat(install("--backend-option", "python=" + python).endsWith(1))
        .contains("cannot make a virtual environment", "No module named venv", "python3-venv");
    assertThat(cached()).isEmpty();
  }

  @Test
  void withoutAnIndexOfPackages() throws IOException {
    environment.keySet().removeIf(name -> name.startsWith("PIP_"));
    environment.putAll(Map.of("PIP_CONFIG_FILE", "/dev/null", "PIP_NO_INDEX", "1"));

    assertThat(install().endsWith(1))
        .contains("pip could not fetch polars==" + TESTED, "No matching distribution", "network");
    assertThat(cached()).isEmpty();
  }

  @Test
  void cancellingLeavesNothing() throws Exception {
    Call call = install();
    while (!call.status().isDone() && call.said().size() == 0) {
      Thread.sleep(10);
    }

    assertThat(call.command().cancel()).isTrue();

    assertThat(call.endsWith(1)).contains("error[E-X-CANCELLED]: the installation was cancelled");
    assertThat(cached()).isEmpty();
  }
}
