package dev.teckel.internal.server.job;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The jobs that ended last, bounded in number and in size. Not safe for several threads. */
final class History {
  private static final long MOST_CHARACTERS = 64L << 20;

  /** So many older jobs are kept for their idempotency keys, without their reports. */
  private static final int MOST_KEYS = 10_000;

  /** What gave way to a new job. */
  record Displaced(List<JobRecord> shortened, List<JobRecord> forgotten) {}

  private final int most;
  private final Map<String, JobRecord> jobs = new LinkedHashMap<>();
  private final Map<String, JobRecord> older = new LinkedHashMap<>();
  private long characters;

  History(int most) {
    this.most = most;
  }

  Displaced add(JobRecord job) {
    jobs.put(job.id(), job);
    characters += job.state().size();
    Displaced displaced = new Displaced(new ArrayList<>(), new ArrayList<>());
    while (jobs.size() > most || (characters > MOST_CHARACTERS && jobs.size() > 1)) {
      JobRecord oldest = takeOldest(jobs);
      characters -= oldest.state().size();
      if (oldest.claim().isEmpty()) {
        displaced.forgotten().add(oldest);
      } else {
        JobRecord brief = oldest.brief();
        older.put(brief.id(), brief);
        if (!brief.equals(oldest)) {
          displaced.shortened().add(brief);
        }
      }
    }
    while (older.size() > MOST_KEYS) {
      displaced.forgotten().add(takeOldest(older));
    }
    return displaced;
  }

  private static JobRecord takeOldest(Map<String, JobRecord> from) {
    JobRecord oldest = from.values().iterator().next();
    from.remove(oldest.id());
    return oldest;
  }

  Optional<JobState> find(String id) {
    return Optional.ofNullable(jobs.getOrDefault(id, older.get(id))).map(JobRecord::state);
  }

  Stream<JobState> all() {
    return jobs.values().stream().map(JobRecord::state);
  }
}
