package dev.teckel.internal.server.policy;

import dev.teckel.api.Teckel;
import dev.teckel.internal.common.Daemons;
import java.util.concurrent.ThreadFactory;

/** The worker's own threads. */
public final class Threads {

  private Threads() {}

  /** They inherit nothing from whoever causes them, so no log line gets another job's id. */
  public static ThreadFactory named(String name) {
    return work -> {
      Thread thread = new Thread(null, work, "teckel-" + name, Daemons.DEEP_STACK, false);
      thread.setDaemon(true);
      // Engines and plugins must not find the worker's libraries in place of their own.
      thread.setContextClassLoader(Teckel.class.getClassLoader());
      return thread;
    };
  }
}
