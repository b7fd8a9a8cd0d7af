package dev.teckel.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/** Compiles the Java that the docs and the examples show. */
final class Listings {
  static final Path REPOSITORY = Path.of(System.getProperty("teckel.repository"));

  private Listings() {}

  static void compile(Path source, Path classes) {
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                messages,
                messages,
                "-proc:none",
                "-d",
                classes.toString(),
                source.toString());
    assertThat(status).as(messages.toString(StandardCharsets.UTF_8)).isZero();
  }

  /** The first fenced block of a language on a page of the docs. */
  static String block(String page, String language) throws IOException {
    String text = Files.readString(REPOSITORY.resolve("docs").resolve(page));
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(text)
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }
}
