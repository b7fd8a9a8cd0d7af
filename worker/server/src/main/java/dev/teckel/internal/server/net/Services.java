package dev.teckel.internal.server.net;

import dev.teckel.internal.server.job.JobQueue;
import dev.teckel.internal.server.job.Pipelines;
import dev.teckel.internal.server.policy.Engines;
import dev.teckel.internal.server.session.Sessions;
import dev.teckel.internal.worker.WorkerSettings;

/** What the calls of every protocol are answered from. */
public record Services(
    WorkerSettings settings,
    Engines engines,
    Pipelines pipelines,
    JobQueue jobs,
    Sessions sessions,
    Pools pools) {
  /** How long a wait for a job lasts unless the client says. */
  static final int DEFAULT_WAIT_SECONDS = 300;
}
