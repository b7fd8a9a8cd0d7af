package dev.teckel.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs that crash, hang or take too much, and the jobs around them. */
@Tag("engines")
class IsolationIT {
  private Site site;

  @BeforeEach
  void makeSite(@TempDir Path folder) throws IOException {
    site = Site.in(folder);
  }

  private void aJobCompletes(WorkerProcess worker, String output) throws IOException {
    assertThat(worker.rest().run(Site.copy("orders.csv", output)).text("status"))
        .isEqualTo("completed");
    assertThat(site.read(output)).isEqualTo(Site.ORDERS);
  }

  @Test
  void aCrashOrExhaustedMemoryFailsOneJob() throws Exception {
    try (WorkerProcess worker =
        new WorkerProcess(
            site.root(),
            Map.of("JAVA_TOOL_OPTIONS", "-Xmx200m -Dhttps.proxyPassword=" + Site.PRIVATE),
            "--max-concurrency=2",
            "--memory=200M",
            "--allow=code")) {
      Rest rest = worker.rest();
      String crashing = rest.submit(Site.endless("crashing"));
      site.awaitStaging("crashing");
      ProcessHandle runner = worker.runners().get(0);
      assertThat(runner.info().commandLine().orElseThrow())
          .contains("-Xmx200m")
          .doesNotContain(Site.PRIVATE);
      String bystander = rest.submit(Site.endless("bystander"));
      site.awaitStaging("bystander");
      WorkerProcess.signal("SEGV", runner);
      assertThat(rest.await(crashing).text("error"))
          .contains("E-X-BACKEND", "crashed", "nothing was published");
      assertThat(site.files(""))
          .noneMatch(file -> file.contains("hs_err") || file.startsWith("core"));
      assertThat(rest.statusOf(bystander)).isEqualTo("running");
      rest.send("DELETE", "/api/jobs/" + bystander, "");
      assertThat(rest.await(bystander).text("status")).isEqualTo("cancelled");

      String huge = "SELECT length(reverse(repeat(city, 400000000))) AS n FROM orders";
      assertThat(
              rest.run(
                      Site.step(
                          "sql: {dialect: native, views: [orders], query: '" + huge + "'}",
                          "never.csv"))
                  .text("error"))
          .contains("E-X-LIMIT", "the job ran out of memory");
      assertThat(worker.runners()).isEmpty();
      aJobCompletes(worker, "crashing/quick.csv");

      ProcessHandle idle = worker.runners().get(0);
      WorkerProcess.signal("TERM", idle);
      aJobCompletes(worker, "same.csv");
      assertThat(worker.runners()).containsExactly(idle);
      WorkerProcess.signal("KILL", idle);
      aJobCompletes(worker, "another.csv");
    }
  }

  /** A DuckDB numbers its connections, so a new one would give each job about the same number. */
  @Test
  void aRunnerKeepsItsDuckDbAfterAStoredAssetNativeSqlAndAJavaFunction() throws IOException {
    String job =
        """
        version: '3.0'
        input: [{name: orders, format: csv, path: orders.csv, options: {header: true}}]
        transformation:
          - {name: hashed, select: {from: orders, columns: ['sha2(city, 512) as hash']}}
          - name: result
            sql: {dialect: native, views: [hashed], query: 'SELECT max(current_connection_id())::INT AS n FROM hashed WHERE hash > chr(0)'}
        output: [{name: result, format: csv, path: n.csv, mode: overwrite}]
        quality: [{suite: s, target: result, checks: [{type: uniqueness, columns: [n]}]}]
        """;
    try (WorkerProcess worker = site.serve("--allow=code")) {
      int[] numbers = new int[4];
      for (int i = 0; i < numbers.length; i++) {
        assertThat(worker.rest().run(job).text("status")).isEqualTo("completed");
        numbers[i] = Integer.parseInt(site.read("n.csv").strip());
      }
      assertThat(numbers[3]).isGreaterThan(3 * numbers[0]);
    }
  }

  @Test
  void theTimeoutEndsAJobWhetherOrNotItHears() throws Exception {
    try (WorkerProcess worker = site.serve("--job-timeout", "2", "--allow", "hooks")) {
      Rest rest = worker.rest();
      Rest.Answer hearing = rest.run(Site.endless("hearing"));
      assertThat(hearing.text("status")).isEqualTo("failed");
      assertThat(hearing.text("error")).contains("E-X-LIMIT", "did not end within 2 s");

      // The hook freezes its runner.
      String hook = "hooks: {preExecution: [{name: h, command: 'kill -STOP $PPID; sleep 600'}]}";
      Rest.Answer deaf = rest.run(Site.endless("deaf") + hook);
      assertThat(deaf.text("error")).contains("E-X-LIMIT", "did not end within 2 s");
      assertThat(deaf.body()).contains("\"publication\": \"nothing\"");
      assertThat(worker.runners()).isEmpty();
    }
  }
}
