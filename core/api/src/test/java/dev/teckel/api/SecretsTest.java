package dev.teckel.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.OutputResult;
import dev.teckel.model.run.RunResult;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SecretsTest extends JobFixture {
  private static final String YAML =
      COPY.replace("out.csv", "\"{{secrets.a-name}}.csv\"")
          + "secrets: {keys: {a-name: {scope: shop, key: name}}}\n";

  @Test
  void theProviderWinsOverTheEnvironment() throws IOException {
    write("keys/shop/name", "from-file\r\n");

    RunResult result =
        job(YAML)
            .backend(new RecordingBackend())
            .environment(Map.of("TECKEL_SECRET__A_NAME", "from-environment"))
            .secrets(SecretsProvider.folder(folder.resolve("keys")))
            .build()
            .run();

    assertThat(folder.resolve("from-file.csv")).exists();
    assertThat(result.outputs()).extracting(OutputResult::path).containsExactly("***.csv");
  }

  @Test
  void theEnvironmentIsTheFallback() {
    job(YAML)
        .backend(new RecordingBackend())
        .environment(Map.of("TECKEL_SECRET__A_NAME", "from-environment"))
        .secrets(SecretsProvider.folder(folder))
        .build()
        .run();

    assertThat(folder.resolve("from-environment.csv")).exists();
  }

  @Test
  void aByteOrderMarkIsNoPartOfASecret() throws IOException {
    Files.writeString(folder.resolve("key"), "\uFEFFquince\r\n", StandardCharsets.UTF_16LE);
    assertThat(SecretsProvider.folder(folder).find("a", Optional.empty(), "key"))
        .contains("quince");
  }

  @Test
  void aKeyCannotLeaveTheFolder() throws IOException {
    write("outside", "value");
    Path keys = Files.createDirectory(folder.resolve("keys"));

    assertThatThrownBy(() -> SecretsProvider.folder(keys).find("a", Optional.empty(), "../outside"))
        .hasMessage(
            "error[E-SECRET-001]: secret `a` cannot be read: its scope and key lead out of `"
                + keys
                + "`");
  }

  @Test
  void aBackendsExceptionAndTheReportAreMasked() throws IOException {
    RecordingBackend backend =
        new RecordingBackend()
            .on(
                "read t",
                () -> {
                  throw new IllegalStateException("no", new IOException("saw quince"));
                });

    TeckelException failure =
        failureOf(
            job(YAML)
                .backend(backend)
                .secrets((alias, scope, key) -> Optional.of("quince"))
                .report(folder.resolve("r.json"))
                .build());

    assertThat(failure).hasRootCauseMessage("java.io.IOException: saw ***");
    assertThat(read("r.json")).contains("\"***.csv\"").doesNotContain("quince");
  }

  @Test
  void whatAProviderThrowsIsNotShown() {
    TeckelException failure =
        failureOf(
            job(YAML)
                .backend(new RecordingBackend())
                .secrets(
                    (alias, scope, key) -> {
                      throw new IllegalStateException("quince");
                    })
                .build());

    assertThat(headlines(failure))
        .containsExactly(
            "error[E-SECRET-001]: the secrets provider threw java.lang.IllegalStateException for secret `a-name`");
  }
}
