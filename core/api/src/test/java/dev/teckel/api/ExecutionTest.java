package dev.teckel.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.teckel.backend.Backend;
import dev.teckel.backend.BackendContext;
import dev.teckel.backend.BackendProvider;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.OutputResult;
import dev.teckel.model.run.RunResult;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** The executor's order, concurrency and cancellation, seen from a backend. */
class ExecutionTest extends JobFixture {
  private static final String DIAMOND =
      INPUT
          + """
          transformation:
            - {name: left, limit: {from: t, count: 1}}
            - {name: right, limit: {from: t, count: 2}}
            - {name: idle, limit: {from: left, count: 3}}
            - {name: both, union: {sources: [left, right]}}
          output:
            - {name: both, format: csv, path: out.csv}
          """;

  private final RecordingBackend backend = new RecordingBackend();

  @Test
  void eachNeededAssetIsComputedOnceAndInOrder() throws IOException {
    job(DIAMOND).backend(backend).threads(1).build().run();

    assertThat(backend.calls)
        .containsExactly(
            "read t",
            "share t",
            "apply left",
            "apply right",
            "apply both",
            "prepare [both]",
            "verify",
            "write both");
    assertThat(read("out.csv")).isEqualTo("both\n");
  }

  @Test
  void theAssetsOfAWaveRunAtOnce() {
    CountDownLatch inside = new CountDownLatch(2);
    Runnable meet =
        () -> {
          inside.countDown();
          await(inside);
        };

    job(DIAMOND).backend(backend.on("apply left", meet).on("apply right", meet)).build().run();

    assertThat(backend.calls)
        .containsOnlyOnce("read t")
        .containsSubsequence("apply left", "apply both")
        .containsSubsequence("apply right", "apply both");
  }

  @Test
  void theFirstFailureCancelsTheRestAndIsTheOneReported() {
    CountDownLatch running = new CountDownLatch(1);
    backend.on("apply left", () -> blockUntilCancelled(running));
    backend.on(
        "apply right",
        () -> {
          await(running);
          throw new IllegalStateException("the disk fell off");
        });

    TeckelException failure = failureOf(job(DIAMOND).backend(backend).build());

    assertThat(headlines(failure))
        .containsExactly(
            "error[E-X-BACKEND]: backend `recording`, working on asset `right`, failed: IllegalStateException: the disk fell off");
    assertThat(backend.calls).doesNotContain("apply both");
  }

  @Test
  void cancellingWhileStagingLeavesNothingBehind() {
    CountDownLatch running = new CountDownLatch(1);
    Job job =
        job(DIAMOND).backend(backend.on("write both", () -> blockUntilCancelled(running))).build();
    CompletableFuture<TeckelException> failure =
        CompletableFuture.supplyAsync(() -> failureOf(job));
    await(running);

    job.cancel();

    assertThat(failure.join()).hasMessage("error[E-X-CANCELLED]: the run was cancelled");
    assertThat(job.result().orElseThrow())
        .extracting(RunResult::status, RunResult::publication)
        .containsExactly(RunResult.Status.CANCELLED, RunResult.Publication.NOTHING);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void anInterruptCancelsTheRunAndStaysSet() {
    Thread caller = Thread.currentThread();
    backend.on(
        "read t",
        () -> {
          caller.interrupt();
          await(backend.cancelled);
        });

    TeckelException failure = failureOf(job(DIAMOND).backend(backend).build());

    assertThat(Thread.interrupted()).isTrue();
    assertThat(failure).hasMessage("error[E-X-CANCELLED]: the run was cancelled");
  }

  @Test
  void aFailedWritePublishesNoOtherOutput() {
    CountDownLatch written = new CountDownLatch(1);
    backend
        .on("write both", written::countDown)
        .on(
            "write left",
            () -> {
              await(written);
              throw new IllegalStateException();
            });

    failureOf(
        job(DIAMOND + "  - {name: left, format: csv, path: left.csv}\n").backend(backend).build());

    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void anOutputThatIsIgnoredIsNotComputed() throws IOException {
    write("out.csv", "old\n");

    RunResult result =
        job(DIAMOND.replace("out.csv}", "out.csv, mode: ignore}")).backend(backend).build().run();

    assertThat(backend.calls).containsExactly("prepare []", "verify");
    assertThat(result.outputs())
        .extracting(OutputResult::status)
        .containsExactly(OutputResult.Status.SKIPPED);
  }

  @Test
  void aLongChainNeedsNoDeepRecursion() {
    StringBuilder yaml =
        new StringBuilder(INPUT.replace("name: t,", "name: s0,")).append("transformation:\n");
    for (int i = 1; i <= 5000; i++) {
      yaml.append("  - {name: s" + i + ", limit: {from: s" + (i - 1) + ", count: 1}}\n");
    }

    job(yaml + "output:\n  - {name: s5000, format: csv, path: out.csv}\n")
        .backend(backend)
        .build()
        .run();

    assertThat(backend.calls).hasSize(5004).endsWith("write s5000");
  }

  @Test
  void aProvidersBackendIsOpenedOnceWithTheRunsSettingsAndClosed() {
    List<BackendContext> contexts = new ArrayList<>();
    BackendProvider provider =
        new BackendProvider() {
          @Override
          public String name() {
            return "recording";
          }

          @Override
          public Backend<?> open(BackendContext context) {
            contexts.add(context);
            return backend;
          }
        };

    job(DIAMOND + "config: {backend: other, cache: {autoCacheThreshold: 3}}\n")
        .backend(provider)
        .backendOptions(Map.of("k", "v"))
        .now(Instant.EPOCH)
        .build()
        .run();

    assertThat(contexts)
        .extracting(
            BackendContext::now,
            BackendContext::options,
            context -> context.cache().autoCacheThreshold())
        .containsExactly(tuple(Instant.EPOCH, Map.of("k", "v"), OptionalInt.of(3)));
    assertThat(backend.calls).containsOnlyOnce("close").endsWith("close");
  }

  private void blockUntilCancelled(CountDownLatch running) {
    running.countDown();
    await(backend.cancelled);
    throw new IllegalStateException("the query was interrupted");
  }
}
