package dev.teckel.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds examples/format as docs/connectors.md says, and runs it from its jar. */
class FormatExampleTest extends JobFixture {
  private static final Path EXAMPLE = Listings.REPOSITORY.resolve("examples/format");
  private static final String ERRORS = "ERROR disk \"a\" is full\nERROR gave up\n";
  private static Path jar;

  @BeforeAll
  static void build(@TempDir Path out) {
    String source = EXAMPLE.resolve("src").toString();
    String classes = out.resolve("classes").toString();
    jar = out.resolve("lines.jar");
    tool(
        "javac",
        "-proc:none",
        "-d",
        classes,
        "-sourcepath",
        source,
        source + "/example/Lines.java");
    tool("jar", "cf", jar.toString(), "-C", classes, ".", "-C", source, "META-INF");
  }

  private static void tool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }

  private void runWith(UnaryOperator<String> change) throws IOException {
    write("app.txt", Files.readString(EXAMPLE.resolve("app.txt")));
    job(change.apply(Files.readString(EXAMPLE.resolve("errors.yaml")))).plugin(jar).build().run();
  }

  @Test
  void itReadsAndWrites() throws IOException {
    runWith(yaml -> yaml);

    assertThat(read("out/errors.txt")).isEqualTo(ERRORS);
  }

  @Test
  void aDocumentMayGiveItAnotherNameAndOptions() throws IOException {
    runWith(
        yaml ->
            yaml.replace(": lines", ": text")
                .replace("example.Lines}", "example.Lines, options: {encoding: UTF-16LE}}"));

    assertThat(Files.readString(folder.resolve("out/errors.txt"), StandardCharsets.UTF_16LE))
        .isEqualTo(ERRORS);
  }

  @Test
  void whatIsNotDeclaredIsRefused() {
    assertThatThrownBy(
            () -> runWith(yaml -> yaml.replace("app.txt", "app.txt, options: {encodng: x}")))
        .hasMessageContainingAll("E-X-FIELD", "`encoding`");
    assertThatThrownBy(() -> runWith(yaml -> yaml.replace("example.Lines", "java.lang.Thread")))
        .hasMessageContainingAll("E-X-UNSUPPORTED", "`java.lang.Thread`");
  }
}
