package dev.teckel.internal.runtime.output;

import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A run, as its receipts name it.
 *
 * @param pipeline a digest of its documents and variables
 * @param started when it did, in seconds since 1970
 */
public record RunIdentity(String id, String pipeline, long pid, long started) {

  private static final Pattern TEXT =
      Pattern.compile("([0-9a-f]{16}) (\\w+) (\\d{1,18}) (\\d{1,18})");
  private static final Set<String> RUNNING_HERE = ConcurrentHashMap.newKeySet();

  /** Those whose commits failed here. A worker's client may live on after its run. */
  private static final Set<String> FAILED_HERE = ConcurrentHashMap.newKeySet();

  /** A new run of this process, until {@link #end}. */
  public static RunIdentity begin(String pipeline) {
    String id = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    RUNNING_HERE.add(id);
    return new RunIdentity(
        id, pipeline, ProcessHandle.current().pid(), Instant.now().getEpochSecond());
  }

  public void end() {
    RUNNING_HERE.remove(id);
  }

  void fail() {
    FAILED_HERE.add(id);
  }

  /** From the text of {@link #toString}, which a receipt holds and a worker is sent. */
  public static Optional<RunIdentity> parse(String text) {
    Matcher words = TEXT.matcher(text);
    return words.matches()
        ? Optional.of(
            new RunIdentity(
                words.group(1),
                words.group(2),
                Long.parseLong(words.group(3)),
                Long.parseLong(words.group(4))))
        : Optional.empty();
  }

  /** Whether it is known to be going on, which only this machine's can be. */
  boolean isRunning() {
    if (pid == ProcessHandle.current().pid() || FAILED_HERE.contains(id)) {
      return RUNNING_HERE.contains(id);
    }
    // A process that started later only has its number. One that was killed, and that nobody has
    // waited for, has no command.
    return ProcessHandle.of(pid)
        .filter(process -> started(process) <= started + 2)
        .flatMap(process -> process.info().command())
        .isPresent();
  }

  private static long started(ProcessHandle process) {
    return process.info().startInstant().map(Instant::getEpochSecond).orElse(0L);
  }

  @Override
  public String toString() {
    return id + " " + pipeline + " " + pid + " " + started;
  }
}
