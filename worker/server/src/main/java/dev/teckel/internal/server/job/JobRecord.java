package dev.teckel.internal.server.job;

import dev.teckel.internal.job.DocumentFiles;
import java.util.Optional;

/**
 * A job as the store holds it. The names of the fields, and of theirs, are the store's format.
 *
 * @param order its place among the worker's jobs, by arrival
 * @param request what a later worker needs to run it; held only while it waits
 */
public record JobRecord(
    long order, JobState state, Optional<Claim> claim, Optional<Request> request) {
  private static final int BRIEF_ERROR = 300;

  /** An idempotency key, and the digest of the submission that came with it. */
  public record Claim(String key, String digest) {}

  /** A submission, with where its paths start and the files that it named. */
  public record Request(Submission submission, String base, DocumentFiles.Texts texts) {}

  String id() {
    return state.id();
  }

  JobRecord in(JobState later) {
    return new JobRecord(order, later, claim, Optional.empty());
  }

  /** Enough to answer a repeated submission. */
  JobRecord brief() {
    return in(
        new JobState(
            id(),
            state.phase(),
            state.createdAt(),
            state.startedAt(),
            state.completedAt(),
            state.error().map(text -> text.substring(0, Math.min(text.length(), BRIEF_ERROR))),
            Optional.empty()));
  }
}
