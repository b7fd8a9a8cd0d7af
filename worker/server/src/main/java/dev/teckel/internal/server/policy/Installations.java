package dev.teckel.internal.server.policy;

import dev.teckel.internal.job.Providers;
import dev.teckel.internal.runtime.Installable;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Which of the engines that do not come with Teckel are there. Finding out starts a process. */
final class Installations {
  /** So long an engine counts as missing, before it is looked for again. */
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final Providers providers;
  private final Map<String, String> environment;
  private final Set<String> found = ConcurrentHashMap.newKeySet();
  private final Map<String, Long> missedAt = new HashMap<>();

  Installations(Providers providers, Map<String, String> environment) {
    this.providers = providers;
    this.environment = environment;
  }

  boolean has(String name) {
    return found.contains(name) || search(name);
  }

  private synchronized boolean search(String name) {
    Long missed = missedAt.get(name);
    if (found.contains(name)
        || (missed != null && System.nanoTime() - missed < PATIENCE.toNanos())) {
      return found.contains(name);
    }
    boolean there =
        providers
            .find(name)
            .filter(
                provider ->
                    !(provider instanceof Installable engine)
                        || engine.isInstalled(Map.of(), environment))
            .isPresent();
    if (there) {
      found.add(name);
    } else {
      missedAt.put(name, System.nanoTime());
    }
    return there;
  }
}
