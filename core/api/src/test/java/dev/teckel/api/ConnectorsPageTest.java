package dev.teckel.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the connector of docs/connectors.md from a jar of its own. */
class ConnectorsPageTest extends JobFixture {
  private static Path jar;

  @BeforeAll
  static void compile(@TempDir Path classes) throws IOException {
    Listings.compile(
        Files.writeString(classes.resolve("Ledger.java"), Listings.block("connectors.md", "java")),
        classes);
    jar = classes.resolve("ledger.jar");
    try (JarOutputStream entries = new JarOutputStream(Files.newOutputStream(jar));
        DirectoryStream<Path> compiled = Files.newDirectoryStream(classes, "*.class")) {
      entries.putNextEntry(new JarEntry("META-INF/services/dev.teckel.spi.ConnectorProvider"));
      entries.write("Ledger".getBytes(StandardCharsets.UTF_8));
      for (Path file : compiled) {
        entries.putNextEntry(new JarEntry(file.getFileName().toString()));
        Files.copy(file, entries);
      }
    }
  }

  private Job ledger(String option) throws IOException {
    write("sales.csv", "day\n2024-03-01\n");
    String yaml = Listings.block("connectors.md", "yaml").replace("dateFormat", option);
    return Teckel.job().document("p.yaml", yaml).baseDirectory(folder).plugin(jar).build();
  }

  @Test
  void eachRunAddsAPage() throws IOException {
    ledger("dateFormat").run();
    assertThat(ledger("dateFormat").run().rows()).isOne();
    assertThat(read("book/1.json")).isEqualTo("{\"day\":\"01.03.2024\"}\n");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("book", "sales.csv");
  }

  @Test
  void anOptionThatIsNotDeclaredIsRefused() {
    assertThatThrownBy(() -> ledger("dateFormt").run())
        .hasMessageContainingAll("E-X-FIELD", "`dateFormat`");
  }
}
