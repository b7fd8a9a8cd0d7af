package dev.teckel.internal.tools.project;

import dev.teckel.api.JobBuilder;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.runtime.run.Mask;
import dev.teckel.internal.tools.survey.PipelineAnalysis;
import dev.teckel.model.Pipeline;
import java.util.function.UnaryOperator;

/**
 * One pipeline of a project.
 *
 * @param file what messages call it
 * @param id its path within the project, without the extension
 * @param settings adds its file, variables and environment to a job
 * @param pipeline with stand-ins for secrets that were not found; what is shown of it passes the
 *     mask
 */
public record ProjectMember(
    String file,
    String id,
    UnaryOperator<JobBuilder> settings,
    Pipeline pipeline,
    Workspace workspace,
    Mask mask) {
  /** What separates a pipeline from one of its assets. */
  public static final String SEPARATOR = ":";

  /** With the personal columns that its inputs have from other pipelines. */
  @Override
  public UnaryOperator<JobBuilder> settings() {
    return job -> {
      mask.personalInputs().forEach(job::personal);
      return settings.apply(job);
    };
  }

  /** The name of one of its assets in the whole project. */
  public String qualified(String asset) {
    return id + SEPARATOR + asset;
  }

  PipelineAnalysis.Skip qualified(PipelineAnalysis.Skip skip) {
    return new PipelineAnalysis.Skip(
        qualified(skip.asset()), qualified(skip.cause()), skip.reason());
  }
}
