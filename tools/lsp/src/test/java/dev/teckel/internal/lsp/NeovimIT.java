package dev.teckel.internal.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A real editor starts the distribution's command, with the configuration that the manual shows.
 */
class NeovimIT {
  private static final Path REPOSITORY = Path.of(System.getProperty("teckel.repository"));

  @Test
  void neovimShowsErrorsCompletesHoversAndJumps(@TempDir Path folder) throws Exception {
    Matcher configuration =
        Pattern.compile("(?s)```lua\n(.*?)```")
            .matcher(Files.readString(REPOSITORY.resolve("docs/editors.md")));
    assertThat(configuration.find()).isTrue();
    Path init = Files.writeString(folder.resolve("init.lua"), configuration.group(1));
    Path project = folder.resolve("my shop");
    Files.createDirectories(project.resolve(".git"));
    Files.createDirectories(project.resolve("models"));
    Files.writeString(project.resolve("orders.csv"), "id,city,amount\n1,Oslo,2.5\n");
    Files.writeString(
        project.resolve("models/totals.sql"), "SELECT '😀' AS face, o.amont\nFROM orders o\n");
    Files.writeString(
        project.resolve("shop.yaml"),
        """
        version: "3.0"
        include: [models/*.sql]
        input:
          - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
        output:
          - {name: totals, format: csv, path: totals.csv}
        """);
    Path said = folder.resolve("said.txt");
    ProcessBuilder start =
        new ProcessBuilder(
                System.getenv().getOrDefault("NEOVIM", "nvim"),
                "--headless",
                "-n",
                "-i",
                "NONE",
                "-u",
                init.toString(),
                "-S",
                REPOSITORY.resolve("tools/lsp/src/test/resources/session.lua").toString())
            .directory(project.toFile())
            .redirectErrorStream(true)
            .redirectOutput(said.toFile());
    start
        .environment()
        .merge(
            "PATH",
            REPOSITORY.resolve("teckel-cli/target/teckel/bin").toString(),
            (path, bin) -> bin + File.pathSeparator + path);
    for (String home : List.of("CONFIG", "DATA", "STATE", "CACHE")) {
      start.environment().put("XDG_" + home + "_HOME", folder.resolve("home").toString());
    }
    Process editor = start.start();
    try {
      assertThat(editor.waitFor(5, TimeUnit.MINUTES)).isTrue();
    } finally {
      editor.destroyForcibly();
    }
    assertThat(Files.readString(said).lines().filter(line -> !line.isBlank()))
        .containsExactly(
            "E-COL-001 at o.amont",
            "completed SELECT '😀' AS face, o.amount",
            "errors 0",
            "hover amount: double",
            "jumped to shop.yaml:4:11",
            "offered mode",
            "exit 0");
  }
}
