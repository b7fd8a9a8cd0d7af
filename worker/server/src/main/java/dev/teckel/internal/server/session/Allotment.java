package dev.teckel.internal.server.session;

import dev.teckel.internal.server.policy.Refusal;

/** What one session may hold, so that it cannot take the memory of the others. */
final class Allotment {
  private static final long MOST_CHARACTERS = 512L << 20;

  /** What the Java heap can hold of one session's steps and tables. */
  private final long mostCharacters =
      Math.min(MOST_CHARACTERS, Runtime.getRuntime().maxMemory() / 16);

  private final int mostHandles;
  private int handles;
  private long characters;

  Allotment(int mostHandles) {
    this.mostHandles = mostHandles;
  }

  /** Counts a frame, a table or an output. */
  synchronized void takeHandles(int count) {
    if (handles + count > mostHandles) {
      throw new Refusal(
          Refusal.Reason.FULL,
          "a session may hold "
              + mostHandles
              + " handles; close it, or start the worker with a higher `--max-handles`");
    }
    handles += count;
  }

  synchronized void takeText(long length) {
    if (characters + length > mostCharacters) {
      throw new Refusal(
          Refusal.Reason.FULL,
          "a session may be sent " + (mostCharacters >> 20) + " MiB of steps, outputs and tables");
    }
    characters += length;
  }

  synchronized int handles() {
    return handles;
  }
}
