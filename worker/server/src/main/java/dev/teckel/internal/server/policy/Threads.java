package dev.teckel.internal.server.policy;

import dev.teckel.api.Teckel;
import java.util.concurrent.ThreadFactory;

/** The worker's own threads. */
public final class Threads {
  /** As the executor's: enough for any plan. */
  private static final long STACK_BYTES = 64L << 20;

  private Threads() {}

  /** They inherit nothing from whoever causes them, so no log line gets another job's id. */
  public static ThreadFactory named(String name) {
    return work -> {
      Thread thread = new Thread(null, work, "teckel-" + name, STACK_BYTES, false);
      thread.setDaemon(true);
      // Engines and plugins must not find the worker's libraries in place of their own.
      thread.setContextClassLoader(Teckel.class.getClassLoader());
      return thread;
    };
  }
}
