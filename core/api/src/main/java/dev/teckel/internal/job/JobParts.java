package dev.teckel.internal.job;

import dev.teckel.api.Job;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives Teckel's own commands the parts of a {@link Job} that its public methods do not. */
public abstract class JobParts {
  private static volatile @Nullable JobParts access;

  protected JobParts() {}

  /** Called once, by {@link Job}. */
  public static void install(JobParts parts) {
    access = parts;
  }

  public static JobViews views(Job job) {
    return Objects.requireNonNull(access).viewsOf(job);
  }

  public static JobRun run(Job job) {
    return Objects.requireNonNull(access).runOf(job);
  }

  protected abstract JobViews viewsOf(Job job);

  protected abstract JobRun runOf(Job job);
}
