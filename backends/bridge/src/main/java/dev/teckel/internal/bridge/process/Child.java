package dev.teckel.internal.bridge.process;

import dev.teckel.internal.common.Daemons;
import dev.teckel.internal.files.publish.Disk;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A Python process that runs {@code bridge.py}, which describes the messages. Safe for many
 * threads.
 */
final class Child {
  private static final ThreadFactory THREADS = Daemons.named("bridge", Daemons.DEEP_STACK);
  private static final List<String> SCRIPTS = List.of("__main__.py", "bridge.py");
  private static final long GREETING = 0;
  private static final int LAST_WORDS = 4;

  /** What a child was started with, and so what it can be used for again. */
  record Kind(PythonPackage engine, Path python, int threads) {}

  /** The process has ended, with these last lines on its standard error. */
  static final class Died extends RuntimeException {
    private static final long serialVersionUID = 1;

    Died(String message) {
      super(message);
    }
  }

  private final Process process;
  private final Path scripts;
  private final Map<Long, CompletableFuture<Map<?, ?>>> waiting = new ConcurrentHashMap<>();
  private final CompletableFuture<Map<?, ?>> greeting = new CompletableFuture<>();
  private final AtomicLong requests = new AtomicLong(GREETING);
  private final Deque<String> lastWords = new ConcurrentLinkedDeque<>();
  private final Thread errors = THREADS.newThread(this::keepLastWords);
  private volatile @Nullable Died death;

  private Child(Process process, Path scripts) {
    this.process = process;
    this.scripts = scripts;
    waiting.put(GREETING, greeting);
  }

  /** Returns at once, while the child loads its engine. */
  static Child start(Kind kind, Map<String, String> environment) throws IOException {
    Path scripts = Files.createTempDirectory("teckel-bridge");
    try {
      copy(Child.class, SCRIPTS, scripts);
      copy(kind.engine().anchor(), kind.engine().scripts(), scripts);
      String threads = Integer.toString(kind.threads());
      ProcessBuilder builder =
          new ProcessBuilder(
              kind.python().toString(),
              "-B",
              "-X",
              "utf8",
              scripts.toString(),
              kind.engine().name(),
              threads);
      builder.environment().clear();
      builder.environment().putAll(environment);
      builder.environment().put(kind.engine().threadsVariable(), threads);
      builder.environment().put("RUST_MIN_STACK", Integer.toString(256 << 20));
      Child child = new Child(builder.start(), scripts);
      child.errors.start();
      THREADS.newThread(child::listen).start();
      return child;
    } catch (IOException failure) {
      Disk.deleteTree(scripts);
      throw failure;
    }
  }

  private static void copy(Class<?> anchor, List<String> names, Path folder) throws IOException {
    for (String name : names) {
      try (InputStream script = Objects.requireNonNull(anchor.getResourceAsStream(name), name)) {
        Files.copy(script, folder.resolve(name));
      }
    }
  }

  /** The version of the package, once it is loaded. */
  String version() {
    return Wire.string(await(greeting));
  }

  @Nullable Object ask(String method, Map<String, ?> arguments) {
    long id = requests.incrementAndGet();
    String request = Wire.write(Map.of("id", id, "method", method, "arguments", arguments));
    CompletableFuture<Map<?, ?>> answer = new CompletableFuture<>();
    waiting.put(id, answer);
    Died died = death;
    if (died != null) {
      throw died;
    }
    send(request);
    return await(answer);
  }

  private synchronized void send(String message) {
    try {
      process.getOutputStream().write((message + "\n").getBytes(StandardCharsets.UTF_8));
      process.getOutputStream().flush();
    } catch (IOException closed) {
      kill();
    }
  }

  private @Nullable Object await(Future<Map<?, ?>> future) {
    try {
      Map<?, ?> answer = future.get();
      if (answer.get("error") instanceof String error) {
        throw new EngineFailure(error);
      }
      return answer.get("result");
    } catch (ExecutionException ended) {
      throw Objects.requireNonNull(death);
    } catch (InterruptedException interrupted) {
      kill();
      Thread.currentThread().interrupt();
      throw new Died("it was interrupted");
    }
  }

  private void listen() {
    try (BufferedReader lines = process.inputReader(StandardCharsets.UTF_8)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        // A start-up hook of the interpreter may print before the bridge takes the stream.
        if (greeting.isDone() || line.startsWith("{\"id\"")) {
          receive(Wire.read(line));
        }
      }
    } catch (IOException | RuntimeException failure) {
      lastWords.add(failure.toString());
    } finally {
      bury();
    }
  }

  private void receive(Map<?, ?> message) {
    if (message.containsKey("call")) {
      send(Wire.write(HostCalls.answer(message)));
      return;
    }
    if (!greeting.isDone()) {
      deleteScripts();
    }
    Objects.requireNonNull(waiting.remove(Wire.number(message.get("id")))).complete(message);
  }

  private void keepLastWords() {
    try (BufferedReader lines = process.errorReader(StandardCharsets.UTF_8)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        lastWords.add(line.strip());
        if (lastWords.size() > LAST_WORDS) {
          lastWords.poll();
        }
      }
    } catch (IOException closed) {
      // The process was killed, and what it said before is kept.
    }
  }

  private void bury() {
    try {
      errors.join(TimeUnit.SECONDS.toMillis(1));
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
    kill();
    Died died =
        new Died(
            ("its exit status is " + process.exitValue() + ". " + String.join(" ", lastWords))
                .strip());
    death = died;
    waiting.values().forEach(answer -> answer.completeExceptionally(died));
  }

  private void deleteScripts() {
    synchronized (scripts) {
      try {
        Disk.deleteTree(scripts);
      } catch (IOException kept) {
        // They are a few kilobytes in the temporary folder.
      }
    }
  }

  /** Whether it lives and has no request in hand. */
  boolean isIdle() {
    return process.isAlive() && waiting.isEmpty();
  }

  /** Returns once the process has ended, and so writes no more. */
  void kill() {
    // The interpreter may be a script that starts the real one.
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.toHandle().destroyForcibly();
    process.onExit().join();
    deleteScripts();
  }
}
