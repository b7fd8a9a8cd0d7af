package dev.teckel.internal.server.job;

import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The jobs that ended last, bounded in number and in size. Not safe for several threads. */
final class History {
  private static final long MOST_CHARACTERS = 64L << 20;

  private final int most;
  private final Map<String, JobState> jobs = new LinkedHashMap<>();
  private long characters;

  History(int most) {
    this.most = most;
  }

  void add(JobState job) {
    jobs.put(job.id(), job);
    characters += job.size();
    Iterator<JobState> oldest = jobs.values().iterator();
    while (jobs.size() > most || (characters > MOST_CHARACTERS && jobs.size() > 1)) {
      characters -= oldest.next().size();
      oldest.remove();
    }
  }

  Optional<JobState> find(String id) {
    return Optional.ofNullable(jobs.get(id));
  }

  Collection<JobState> all() {
    return jobs.values();
  }
}
