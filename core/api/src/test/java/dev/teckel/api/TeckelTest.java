package dev.teckel.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.OutputResult;
import dev.teckel.model.run.RunResult;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TeckelTest extends JobFixture {
  private static final String ANYWHERE =
      COPY.replace(" t.csv", " '${DIR}/t.csv'")
          .replace("out.csv}", "'${DIR}/${OUT:out}.csv', mode: append}");

  @Test
  void aRunTellsWhatItWrote() throws IOException {
    write("t.csv", "id\n1\n2\n");

    RunResult result = Teckel.etl(ANYWHERE, Map.of("DIR", folder.toString()));

    assertThat(result.outputs())
        .containsExactly(
            new OutputResult(
                "t",
                "csv",
                folder.resolve("out.csv").toString(),
                OutputResult.Status.PUBLISHED,
                OptionalLong.of(2),
                false));
    assertThat(result.backend()).contains("duckdb");
    assertThat(result.publication()).isEqualTo(RunResult.Publication.COMPLETE);
  }

  @Test
  void concurrentRunsLoseNoAppend() throws IOException {
    write("t.csv", "id\n1\n2\n");
    ExecutorService threads = Executors.newCachedThreadPool();

    IntStream.range(0, 6)
        .mapToObj(
            run ->
                CompletableFuture.runAsync(
                    () ->
                        Teckel.etl(
                            ANYWHERE, Map.of("DIR", folder.toString(), "OUT", "out" + run % 2)),
                    threads))
        .toList()
        .forEach(CompletableFuture::join);

    threads.shutdown();
    assertThat(List.of(read("out0.csv"), read("out1.csv"))).containsOnly("1\n2\n".repeat(3));
  }

  @Test
  void validationNeedsNoDataAndKnowsTheFunctions() {
    String yaml =
        COPY + "transformation:\n  - {name: s, where: {from: t, filter: '${CALL}(a) = b'}}\n";

    assertThat(Teckel.validate(yaml, Map.of("CALL", "upper"))).isEmpty();
    TeckelException failure =
        catchThrowableOfType(
            TeckelException.class, () -> Teckel.validate(yaml, Map.of("CALL", "uper")));
    assertThat(failure.kind()).isEqualTo(TeckelException.Kind.INVALID);
    assertThat(headlines(failure))
        .containsExactly("error[E-X-FUNCTION]: asset `s` calls `uper`, which is not a function");
  }

  @Test
  void anUnknownBackendIsRefusedUnlessTheCallerChoosesAnother() throws IOException {
    write("t.csv", "id\n1\n");
    String yaml = COPY + "config: {backend: dukdb}\n";

    assertThat(failureOf(yaml))
        .hasMessage(
            """
            error[E-X-BACKEND]: `config.backend` names backend `dukdb`, which is not installed
              = note: the backends are: duckdb
              = help: did you mean `duckdb`?\
            """);
    assertThat(job(yaml).backend("duckdb").build().run().rows()).isEqualTo(1);
  }

  @Test
  void aJobRunsOnce() {
    Job job = job(COPY).backend(new RecordingBackend()).build();
    job.run();

    assertThatThrownBy(job::run).hasMessage("a job runs once; build another");
  }

  @Test
  void aJobThatIsCancelledBeforeItStartsDoesNothing() {
    RecordingBackend backend = new RecordingBackend();
    Job job =
        job(COPY + "hooks: {postExecution: [{name: h, command: touch ran}]}\n")
            .backend(backend)
            .build();

    job.cancel();

    assertThat(failureOf(job)).hasMessage("error[E-X-CANCELLED]: the run was cancelled");
    assertThat(backend.calls).isEmpty();
    assertThat(folder).isEmptyDirectory();
  }
}
