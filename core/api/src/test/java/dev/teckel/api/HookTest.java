package dev.teckel.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.RunResult;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class HookTest extends JobFixture {
  private JobBuilder hooked(String before, String after) {
    return job(COPY
            + "secrets: {keys: {token: {key: token}}}\nhooks:\n  preExecution:\n    - name: pre\n      command: "
            + before
            + "\n  postExecution:\n    - name: post\n      command: "
            + after
            + "\n")
        .backend(new RecordingBackend())
        .secrets((alias, scope, key) -> Optional.of("plum\nharbour"));
  }

  @Test
  void aFailedHookIsReportedWithItsLastWordsMasked() {
    TeckelException failure =
        failureOf(
            hooked("echo got {{secrets.token}} >&2; exit 3", "printf $TECKEL_PIPELINE_STATUS")
                .build());

    assertThat(failure)
        .hasMessage(
            """
            error[E-HOOK-001]: pre-execution hook `pre` exited with status 3
              --> p.yaml:10:16
            10 |       command: echo got {{secrets.token}} >&2; exit 3
               |                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
               = note: it wrote: got ***
               = note: it wrote: ***\
            """);
    assertThat(hookLines).containsExactly("pre: got ***", "pre: ***", "post: FAILURE");
  }

  @Test
  void cancellingKillsTheHookAndItsChildrenButNotTheNextHook() throws Exception {
    Job job =
        hooked("sleep 600 & echo $!; wait; touch late", "echo $TECKEL_PIPELINE_STATUS").build();
    CompletableFuture<TeckelException> failure =
        CompletableFuture.supplyAsync(() -> failureOf(job));
    ProcessHandle child =
        ProcessHandle.of(Long.parseLong(hookLines.take().replace("pre: ", ""))).orElseThrow();

    job.cancel();

    assertThat(failure.join()).hasMessage("error[E-X-CANCELLED]: the run was cancelled");
    // A killed process that nobody has reaped still exists, but no longer has a command.
    while (child.info().command().isPresent()) {
      Thread.onSpinWait();
    }
    assertThat(hookLines).containsExactly("post: FAILURE");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void hooksSeeTheJobsEnvironmentAndNoInput() {
    hooked("cat; echo \"$SHIFT,$HOME\"", "exit 0")
        .environment(Map.of("SHIFT", "night"))
        .build()
        .run();

    assertThat(hookLines).containsExactly("pre: night,");
  }

  @Test
  void aDryRunRunsNone() {
    RunResult result = hooked("touch before", "touch after").dryRun(true).build().run();

    assertThat(folder).isEmptyDirectory();
    assertThat(diagnostics)
        .extracting(Diagnostic::render)
        .containsExactly(
            "note: a dry run runs no hooks, so an input that one makes must be there already");
    assertThat(result.publication()).isEqualTo(RunResult.Publication.NOTHING);
  }
}
