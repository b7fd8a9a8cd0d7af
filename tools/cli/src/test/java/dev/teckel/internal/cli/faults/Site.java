package dev.teckel.internal.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A folder in which the real command is run, by shell lines that call it {@code teckel}. */
record Site(Path folder, Path logs) {
  private static final Path LAUNCHER = Path.of(System.getProperty("teckel.repository"), "teckel");

  /** A started shell. */
  record Call(Process process, Path log) {
    int status() throws InterruptedException {
      if (!process.waitFor(3, TimeUnit.MINUTES)) {
        process.destroyForcibly();
        throw new AssertionError("the run hangs");
      }
      return process.exitValue();
    }

    /** Waits for the end, and gives what was printed. */
    String endsWith(int expected) throws IOException, InterruptedException {
      int status = status();
      String printed = Files.readString(log);
      assertThat(status).as(printed).isEqualTo(expected);
      return printed;
    }
  }

  static Site in(Path temporary) throws IOException {
    return new Site(Files.createDirectory(temporary.toRealPath().resolve("site")), temporary);
  }

  Call start(String script, String... wrapper) throws IOException {
    Path log = Files.createTempFile(logs, "run", ".log");
    ProcessBuilder shell =
        new ProcessBuilder(
            Stream.concat(Stream.of(wrapper), Stream.of("sh", "-c", script)).toList());
    shell
        .environment()
        .merge("PATH", LAUNCHER.getParent().toString(), (path, first) -> first + ":" + path);
    return new Call(
        shell
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start(),
        log);
  }

  void write(String name, String content) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), content);
  }

  /** Writes {@code numbers.csv}, whose column {@code n} counts from 0. */
  void writeNumbers(int count) throws IOException {
    write(
        "numbers.csv",
        IntStream.range(0, count)
            .mapToObj(Integer::toString)
            .collect(Collectors.joining("\n", "n\n", "\n")));
  }

  String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  /** Every file and folder below a folder, hidden or not. */
  List<String> list(String name) throws IOException {
    try (Stream<Path> paths = Files.walk(folder.resolve(name))) {
      return paths
          .skip(1)
          .map(path -> folder.resolve(name).relativize(path).toString())
          .sorted()
          .toList();
    }
  }
}
