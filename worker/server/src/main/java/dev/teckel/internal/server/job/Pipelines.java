package dev.teckel.internal.server.job;

import dev.teckel.api.ExplainFormat;
import dev.teckel.api.RunListener;
import dev.teckel.api.SecretsProvider;
import dev.teckel.internal.connector.Pipes;
import dev.teckel.internal.job.DocumentFiles;
import dev.teckel.internal.job.JobSettings;
import dev.teckel.internal.job.JobViews;
import dev.teckel.internal.runtime.run.Cancellation;
import dev.teckel.internal.server.policy.Engines;
import dev.teckel.internal.server.policy.Policy;
import dev.teckel.internal.worker.Allowance;
import dev.teckel.internal.worker.WorkerSettings;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;

/** Reads a client's pipeline, with no more of the worker's surroundings than are allowed. */
public final class Pipelines {
  private static final String DOCUMENT = "pipeline.yaml";
  private static final String SECRET_PREFIX = "TECKEL_SECRET__";

  private final WorkerSettings settings;
  private final Policy policy;
  private final Engines engines;
  private final Map<String, String> visible = new HashMap<>();
  private final Optional<SecretsProvider> secrets;

  public Pipelines(WorkerSettings settings, Policy policy, Engines engines) {
    this.settings = settings;
    this.policy = policy;
    this.engines = engines;
    if (policy.allows(Allowance.ENVIRONMENT)) {
      visible.putAll(settings.environment());
      visible.keySet().removeIf(name -> name.startsWith(SECRET_PREFIX));
    }
    secrets = policy.allows(Allowance.SECRETS) ? Optional.of(secrets(settings)) : Optional.empty();
  }

  private static SecretsProvider secrets(WorkerSettings settings) {
    Optional<SecretsProvider> folder = settings.engine().secrets().map(SecretsProvider::folder);
    SecretsProvider environment = SecretsProvider.environment(settings.environment());
    return (alias, scope, key) ->
        folder
            .flatMap(files -> files.find(alias, scope, key))
            .or(() -> environment.find(alias, scope, key));
  }

  /** What {@code teckel validate} would say is wrong, or else that the worker lacks the backend. */
  public Optional<String> errors(Submission submission) {
    try {
      view(submission, files(), JobViews::validate);
      engines.named(submission.backend());
      return Optional.empty();
    } catch (TeckelException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  public String explain(Submission submission) {
    return view(submission, files(), views -> views.explain(ExplainFormat.TEXT));
  }

  /** The settings of a job that is valid and allowed. */
  JobSettings admit(Submission submission) {
    // An included file may change while the job waits, so the job runs the texts that were judged.
    DocumentFiles files = files();
    return view(
        submission,
        files,
        views ->
            views.judge(
                pipeline -> {
                  Engines.Choice engine =
                      engines.choose(
                          engines.named(submission.backend(), pipeline), submission.options());
                  policy.on(engine).admit(pipeline, engine.name(), settings.workspace());
                  return settings(submission, files, Optional.of(engine), new JobLog());
                }));
  }

  private DocumentFiles files() {
    return new DocumentFiles(settings.workspace(), Map.of());
  }

  private <T> T view(Submission submission, DocumentFiles files, Function<JobViews, T> look) {
    try {
      return look.apply(
          new JobViews(
              settings(submission, files, Optional.empty(), new RunListener() {}),
              new Cancellation()));
    } catch (TeckelException e) {
      throw new TeckelException(
          e.kind(), e.diagnostics().stream().map(this::withRemedy).toList(), null);
    }
  }

  /** The usual remedy is to set something in the environment, which here is out of reach. */
  private Diagnostic withRemedy(Diagnostic error) {
    ErrorCode code = error.code().orElse(ErrorCode.BACKEND);
    if (code == ErrorCode.UNRESOLVED_VARIABLE && !policy.allows(Allowance.ENVIRONMENT)) {
      return error.withHelp(
          "send it in `variables`; the worker's environment is hidden unless it is started with `--allow environment`");
    }
    if (code == ErrorCode.UNRESOLVED_SECRET && !policy.allows(Allowance.SECRETS)) {
      return error.withHelp(
          "the worker's secrets are hidden unless it is started with `--allow secrets`");
    }
    return error;
  }

  private JobSettings settings(
      Submission submission,
      DocumentFiles files,
      Optional<Engines.Choice> engine,
      RunListener listener) {
    return new JobSettings(
        new JobSettings.Documents(
            List.of(new JobSettings.DocumentText(DOCUMENT, submission.yaml())),
            submission.variables(),
            Set.of(),
            visible,
            secrets,
            false,
            Optional.empty(),
            () -> files),
        settings.environment(),
        settings.workspace(),
        new JobSettings.Engine(
            engine.map(
                choice -> new JobSettings.ProvidedBackend(choice.provider(engines.providers()))),
            engine.map(Engines.Choice::options).orElse(Map.of()),
            OptionalLong.of(engines.memoryShare()),
            settings.engine().threads()),
        new JobSettings.Extensions(settings.engine().plugins(), List.of()),
        new JobSettings.Rerun(Optional.empty(), false, List.of(), false),
        false,
        Optional.empty(),
        Optional.of(listener),
        Pipes.NONE);
  }
}
