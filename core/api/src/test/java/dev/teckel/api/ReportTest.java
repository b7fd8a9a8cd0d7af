package dev.teckel.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.RunResult;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ReportTest extends JobFixture {
  private JobBuilder reported(String yaml) {
    return job(yaml)
        .backend(new RecordingBackend())
        .now(Instant.EPOCH)
        .report(folder.resolve("reports/r.json"));
  }

  /** JSON on one line, without the figures that differ from run to run. */
  private static String steady(String json) {
    return json.replaceAll("\n *|(?<=\":) ", "")
        .replaceAll("\"(startedAt|elapsedMillis)\":[^,]*,|\"timingsMillis\":\\{[^}]*},", "")
        .replace('"', '\'');
  }

  @Test
  void aRunThatSucceedsListsItsOutputs() throws IOException {
    RunResult result = reported(COPY).build().run();

    assertThat(steady(read("reports/r.json")))
        .startsWith(
            "{'version':1,'pipeline':null,'status':'succeeded','publication':'complete','backend':'recording',"
                + "'outputs':[{'asset':'t','format':'csv','path':'out.csv','status':'published','rows':null,'rejects':false}],"
                + "'dryRun':false,'now':'1970-01-01T00:00:00Z','checks':[],'diagnostics':[],'warnings':[],'metadata':{");
    assertThat(result.phases().keySet())
        .containsExactly("loading", "assets", "checks", "staging", "publishing");
    assertThat(folder.resolve("reports").toFile().list()).containsExactly("r.json");
  }

  @Test
  void anInvalidDocumentReplacesTheLastReport() throws IOException {
    write("reports/r.json", "old");

    failureOf(reported(INPUT + "output:\n  - {name: tt, format: csv, path: out.csv}\n").build());

    assertThat(steady(read("reports/r.json")))
        .contains(
            "'status':'invalid','publication':'nothing'",
            "'diagnostics':[{'code':'E-REF-001',",
            "'location':{'file':'p.yaml','line':5,'column':12}")
        .endsWith("'metadata':null}");
  }

  @Test
  void aReportNeverReplacesThePipeline() throws IOException {
    Path file = write("p.yaml", COPY);

    TeckelException failure = failureOf(Teckel.job().file(file).report(file).build());

    assertThat(failure)
        .hasMessage(
            "error[E-X-PATH]: the report cannot be written to `"
                + file
                + "`: it is one of the pipeline's documents");
    assertThat(file).hasContent(COPY);
  }

  @Test
  void aFailureReachesEveryChannel() throws IOException {
    AtomicInteger attempts = new AtomicInteger();
    try (LocalServer server =
        new LocalServer(
            exchange ->
                LocalServer.answer(exchange, attempts.incrementAndGet() == 1 ? 503 : 204, ""))) {
      write("sent.log", "earlier\n");
      String targets =
          "[{channel: log}, {channel: file, path: sent.log}, {channel: webhook, url: '"
              + server.url()
              + "/hook'}]";

      failureOf(
          reported(
                  COPY
                      + "hooks: {preExecution: [{name: h, command: exit 1}]}\nconfig: {notifications: {onFailure: "
                      + targets
                      + "}}\n")
              .build());

      String message = "pre-execution hook `h` exited with status 1";
      List<String> lines = read("sent.log").lines().toList();
      assertThat(lines.stream().map(ReportTest::steady))
          .containsExactly(
              "earlier",
              "{'version':1,'pipeline':null,'status':'failed','publication':'nothing','backend':'recording','outputs':[],'text':'the pipeline failed: "
                  + message
                  + "','errors':[{'code':'E-HOOK-001','message':'"
                  + message
                  + "','asset':null}]}");
      assertThat(server.requests)
          .containsExactly("POST /hook " + lines.get(1), "POST /hook " + lines.get(1));
      assertThat(diagnostics)
          .extracting(Diagnostic::render)
          .containsExactly("note: the pipeline failed: " + message);
    }
  }

  @Test
  void aRefusedWebhookIsOnlyAWarning() throws IOException {
    try (LocalServer server = new LocalServer(exchange -> LocalServer.answer(exchange, 404, ""))) {
      RunResult result =
          reported(
                  COPY
                      + "config: {notifications: {onSuccess: [{channel: webhook, url: '"
                      + server.url()
                      + "'}]}}\n")
              .build()
              .run();

      assertThat(result.warnings())
          .extracting(Diagnostic::message)
          .containsExactly(
              "a webhook notification was not sent: the call was answered with status 404");
    }
  }
}
