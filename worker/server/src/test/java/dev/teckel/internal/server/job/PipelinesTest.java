package dev.teckel.internal.server.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.job.DocumentFiles;
import dev.teckel.internal.job.JobViews;
import dev.teckel.internal.protocol.json.ModelJson;
import dev.teckel.internal.runtime.run.Cancellation;
import dev.teckel.internal.server.policy.Engines;
import dev.teckel.internal.server.policy.Policy;
import dev.teckel.internal.server.runner.Assignment;
import dev.teckel.internal.server.runner.JobSetup;
import dev.teckel.internal.worker.WorkerSettings;
import dev.teckel.model.Hooks;
import dev.teckel.model.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PipelinesTest {
  @Test
  void aJobRunsTheIncludedTextsThatWereAdmitted(@TempDir Path root) throws IOException {
    Path part =
        Files.writeString(
            Files.createDirectory(root.resolve("parts")).resolve("a.yaml"),
            "input: [{name: t, format: csv, path: t.csv}]\n");
    WorkerSettings settings =
        new WorkerSettings(
            "0",
            new WorkerSettings.Door(
                "127.0.0.1", 0, Optional.empty(), Optional.empty(), List.of(), List.of()),
            new Workspace(root, List.of(root)),
            Set.of(),
            new WorkerSettings.Engine(
                Optional.empty(),
                Map.of(),
                OptionalLong.empty(),
                OptionalInt.empty(),
                List.of(),
                Optional.empty()),
            new WorkerSettings.Bounds(
                1, 1, 1, 1, 1, 1, Optional.empty(), Duration.ZERO, Duration.ZERO),
            Optional.empty(),
            List.of(),
            Map.of());
    Policy policy = new Policy(Set.of());
    JobSetup setup = JobSetup.of(settings, 1);
    Assignment admitted =
        new Pipelines(setup, policy, new Engines(settings, policy))
            .admit(
                "id",
                new Submission(
                    "version: '3.0'\ninclude: parts/*\noutput: [{name: t, format: csv, path: o.csv}]",
                    Map.of(),
                    "",
                    Map.of()));

    String hook = "hooks: {preExecution: [{name: late, command: 'true'}]}";
    Files.writeString(part, hook, StandardOpenOption.APPEND);
    Files.writeString(part.resolveSibling("b.yaml"), hook);

    Assignment sent =
        ModelJson.PLAIN.read("job", ModelJson.PLAIN.write(admitted), Assignment.class);
    DocumentFiles files = DocumentFiles.having(setup.workspace(), sent.texts());
    Pipeline run =
        new JobViews(setup.settings(sent.yaml(), sent.variables(), files), new Cancellation())
            .judge(pipeline -> pipeline);
    assertThat(run.hooks()).isEqualTo(new Hooks(List.of(), List.of()));
  }
}
