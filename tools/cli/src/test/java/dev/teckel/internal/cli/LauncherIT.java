package dev.teckel.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The built command as a process, started through {@code ./teckel}. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LauncherIT {
  private static final Path LAUNCHER = Path.of(System.getProperty("teckel.repository"), "teckel");
  private static final String COPY =
      """
      version: "3.0"
      input: [{name: t, format: csv, path: t.csv}]
      output: [{name: t, format: csv, path: "${OUT:out}.csv"}]
      """;

  @TempDir Path folder;

  @BeforeEach
  void writeFiles() throws IOException {
    Files.writeString(folder.resolve("t.csv"), "1\n");
    Files.writeString(folder.resolve("p.yaml"), COPY);
  }

  private Process start(String script) throws IOException {
    return new ProcessBuilder("sh", "-c", script, LAUNCHER.toString())
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .start();
  }

  /** Runs a script in which {@code $0} is the launcher, and gives what it printed. */
  private String succeed(String script) throws IOException, InterruptedException {
    Process process = start(script);
    String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(said).isZero();
    return said;
  }

  @Test
  void worksThroughAChainOfSymlinks() throws Exception {
    Path bin = Files.createDirectory(folder.resolve("my bin"));
    Files.createSymbolicLink(bin.resolve("absolute"), LAUNCHER);
    Files.createSymbolicLink(bin.resolve("relative"), Path.of("absolute"));
    assertThat(succeed("'my bin/relative' --version")).containsPattern("teckel \\d+\\.\\d+");
  }

  @Test
  void namesAreUtf8WhileHooksKeepTheUsersLocale() throws Exception {
    Files.writeString(
        folder.resolve("hook.yaml"),
        "hooks: {preExecution: [{name: h, command: 'echo \"$${LC_ALL-unset}\"'}]}");
    assertThat(succeed("LC_ALL=POSIX \"$0\" run p.yaml hook.yaml --var OUT=größe"))
        .contains("[h] POSIX\n", "größe.csv");
    assertThat(folder.resolve("größe.csv")).exists();
    assertThat(succeed("unset LC_ALL; \"$0\" run p.yaml hook.yaml")).contains("[h] unset\n");
  }

  @Test
  void onlyAPipelineThatMayDecryptGetsTheOptimizingCompiler() throws Exception {
    String flags =
        "TECKEL_JAVA_OPTS=-XX:+PrintCommandLineFlags \"$0\" validate --inputs none p.yaml";
    Files.writeString(folder.resolve("p.yaml"), "# s3://bucket\n" + COPY);
    assertThat(succeed(flags)).contains("TieredStopAtLevel=1");
    Files.writeString(folder.resolve("p.yaml"), COPY.replace("t.csv", "'s3://bucket/t.csv'"));
    assertThat(succeed(flags)).contains("TieredStopAtLevel=4");
    Files.writeString(folder.resolve("p.yaml"), COPY.replace("t.csv", "'${FROM}/t.csv'"));
    assertThat(succeed("FROM=https://example.com " + flags)).contains("TieredStopAtLevel=4");
    assertThat(succeed("FROM=https://localhost " + flags)).contains("TieredStopAtLevel=1");
  }

  @Test
  void onlyAVerboseRunShowsTheLog() throws Exception {
    assertThat(succeed("\"$0\" run --verbose - < p.yaml"))
        .contains("info: executing pipeline backend=\"duckdb\"")
        .doesNotContain("SLF4J");
    assertThat(succeed("\"$0\" run --quiet p.yaml --var OUT=again")).isEmpty();
  }

  /** The build rewrites them, and the JVM verifies a class only once it is used. */
  @Test
  void everyClassOfTheCommandCanBeUsed() throws Exception {
    List<URL> jars = new ArrayList<>();
    List<String> classes = new ArrayList<>();
    Path lib = Path.of(System.getProperty("teckel.distribution"), "lib");
    try (DirectoryStream<Path> files = Files.newDirectoryStream(lib, "*.jar")) {
      for (Path file : files) {
        jars.add(file.toUri().toURL());
        try (ZipFile jar = new ZipFile(file.toFile())) {
          jar.stream()
              .map(ZipEntry::getName)
              .filter(name -> name.startsWith("dev/teckel/") && name.endsWith(".class"))
              .forEach(name -> classes.add(name.replaceFirst(".class$", "").replace('/', '.')));
        }
      }
    }

    assertThat(classes).anyMatch(name -> name.contains("$$Lambda"));
    try (URLClassLoader loader =
        new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      for (String name : classes) {
        assertThat(Class.forName(name, false, loader).getDeclaredMethods()).isNotNull();
      }
    }
  }

  @Test
  void anUnusableArchiveChangesNothing() throws Exception {
    Path copy = folder.resolve("a copy");
    succeed("cp -R '" + System.getProperty("teckel.distribution") + "' 'a copy'");
    Files.writeString(copy.resolve("lib/classes.jsa"), "not an archive");
    assertThat(succeed("'a copy/bin/teckel' run -q p.yaml")).isEmpty();
  }

  @Test
  void theTrainingRunMakesAnArchive() throws Exception {
    succeed("\"$0\" --version");
    Path state = LAUNCHER.resolveSibling("target/launcher");
    String build = Files.readString(state.resolve("current")).split(" ", -1)[0];
    assertThat(state.resolve(build).resolve("lib/classes.jsa"))
        .as(Files.readString(state.resolve("archive.log")))
        .isNotEmptyFile();
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "TERM"})
  void aSignalCancelsTheRunAndCleansUp(String signal) throws Exception {
    Files.writeString(
        folder.resolve("hook.yaml"),
        "hooks: {preExecution: [{name: h, command: 'echo waiting; sleep 200'}], postExecution: [{name: p, command: 'echo $TECKEL_PIPELINE_STATUS'}]}");
    // A build that runs in the background hands SIGINT down as ignored, and perl can undo that.
    Process run =
        start("exec perl -e '$SIG{INT} = \"DEFAULT\"; exec @ARGV' \"$0\" run p.yaml hook.yaml");
    try (BufferedReader said = run.inputReader(StandardCharsets.UTF_8)) {
      assertThat(said.lines().anyMatch("[h] waiting"::equals)).isTrue();
      succeed("kill -" + signal + " " + run.pid());
      assertThat(said.lines().collect(Collectors.joining("\n")))
          .contains("E-X-CANCELLED", "[p] FAILURE")
          .endsWith("nothing was published");
    }
    assertThat(run.waitFor()).isEqualTo(1);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("t.csv", "p.yaml", "hook.yaml");
  }

  /**
   * The project here is a few lines of shell, and its `mvn` a copy: a real build takes a minute.
   */
  @Test
  void buildsOnceForEachChangeOfTheSources() throws Exception {
    Path root = folder.resolve("my project");
    Path source = root.resolve("tools/cli/src/main/bin/teckel");
    for (String file :
        List.of(
            "pom.xml",
            "tools/cli/pom.xml",
            "core/a/pom.xml",
            "core/a/src/main/extra",
            "worker/w/pom.xml",
            "worker/w/src/main/extra",
            "backends/b/pom.xml",
            "backends/b/src/main/extra",
            "connectors/c/pom.xml",
            "connectors/c/src/main/extra")) {
      write(root.resolve(file), "");
    }
    write(source, "#!/bin/sh\necho \"first $0\"\n");
    write(
        folder.resolve("bin/mvn"),
        "#!/bin/sh\necho >> ../builds; mkdir -p teckel-cli/target; cp -R tools/cli/src/main teckel-cli/target/teckel\n");
    Files.copy(LAUNCHER, root.resolve("teckel"), StandardCopyOption.COPY_ATTRIBUTES);
    String launch = "PATH=\"$PWD/bin:$PATH\" 'my project/teckel' 2>/dev/null";

    List<String> together =
        succeed(launch + " & " + launch + " & " + launch + "; wait").lines().toList();
    assertThat(together).hasSize(3).containsOnly(together.get(0));
    Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(3600)));
    assertThat(succeed(launch).strip()).isEqualTo(together.get(0));
    assertThat(Files.readAllLines(folder.resolve("builds"))).hasSize(1);

    write(source, "#!/bin/sh\necho second\n");
    Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(3600)));
    assertThat(succeed(launch)).isEqualTo("second\n");
    assertThat(Path.of(together.get(0).substring("first ".length()))).content().contains("first");
    assertThat(Files.readAllLines(folder.resolve("builds"))).hasSize(2);
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    assertThat(Files.writeString(file, text).toFile().setExecutable(true)).isTrue();
  }
}
