package dev.teckel.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.teckel.backend.Backend;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.CheckResult;
import dev.teckel.model.run.RunResult;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the backend of docs/custom-backend.md, which has the four methods and no other. */
class CustomBackendPageTest extends JobFixture {
  private static Backend<?> backend;
  private static String yaml;

  @BeforeAll
  static void compile(@TempDir Path classes) throws Exception {
    Listings.compile(
        Files.writeString(
            classes.resolve("ListBackend.java"), Listings.block("custom-backend.md", "java")),
        classes);
    ClassLoader loader =
        new URLClassLoader(new URL[] {classes.toUri().toURL()}, Backend.class.getClassLoader());
    backend = (Backend<?>) loader.loadClass("ListBackend").getConstructor().newInstance();
    yaml = Listings.block("custom-backend.md", "yaml");
  }

  private RunResult etl(String people, String share) throws IOException {
    write("people.csv", people);
    return Teckel.etlWith(yaml, Map.of("DIR", folder.toString(), "SHARE", share), backend);
  }

  @Test
  void itRunsThePipelineAndItsSuite() throws IOException {
    RunResult result = etl("id,email\n1,a@example.com\n2,\n", "0.5");

    assertThat(read("reachable.json")).isEqualTo("{\"id\":\"1\",\"email\":\"a@example.com\"}\n");
    assertThat(result.checks())
        .extracting(CheckResult::status, CheckResult::observedValue)
        .containsExactly(tuple(CheckResult.Status.PASS, Optional.of(0.5)));
  }

  @Test
  void aFailedCheckShowsItsRowsAndPublishesNothing() {
    TeckelException failure =
        catchThrowableOfType(
            TeckelException.class, () -> etl("id,email\n1,a@example.com\n2,\n", "0.9"));

    assertThat(failure.diagnostics().get(0).notes())
        .containsExactly(
            "50% of the rows pass, and the threshold is 90%", "row id='2', email=NULL");
    assertThat(folder.resolve("reachable.json")).doesNotExist();
  }

  @Test
  void theColumnsOfNoRowsAreKnown() throws IOException {
    assertThat(etl("id,email\n", "1").checks())
        .extracting(CheckResult::status)
        .containsExactly(CheckResult.Status.PASS);
  }
}
