package dev.teckel.internal.common;

import java.util.concurrent.ThreadFactory;

/** Threads that keep no process from ending. */
public final class Daemons {
  /** A stack that is deep enough for any document and any plan. */
  public static final long DEEP_STACK = 64L << 20;

  private Daemons() {}

  public static Thread start(String name, Runnable work) {
    Thread thread = named(name, 0).newThread(work);
    thread.start();
    return thread;
  }

  /** With 0 bytes of stack, they have the usual amount. */
  public static ThreadFactory named(String name, long stackBytes) {
    return work -> {
      Thread thread = new Thread(null, work, "teckel-" + name, stackBytes);
      thread.setDaemon(true);
      return thread;
    };
  }
}
