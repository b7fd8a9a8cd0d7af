package dev.teckel.internal.runtime.hook;

import dev.teckel.internal.common.Daemons;
import dev.teckel.internal.runtime.run.Cancellation;
import dev.teckel.internal.runtime.run.RunContext;
import dev.teckel.model.Hooks;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs hooks with {@code sh -c}, one after another, and passes their output on (§16). */
public final class HookRunner {
  /**
   * A longer line is passed on in parts, so that output without line breaks cannot fill the heap.
   */
  private static final int LINE_LENGTH = 1 << 16;

  private static final int REMEMBERED_LINES = 3;

  /** How long to wait for output after the shell's end: a background job may hold the pipe open. */
  private static final long OUTPUT_GRACE_MILLIS = 2000;

  /** The statuses of a shell that SIGHUP, SIGINT or SIGTERM ended. */
  private static final Set<Integer> SIGNALLED = Set.of(129, 130, 143);

  private static final long SIGNAL_GRACE_MILLIS = 1000;

  private final RunContext context;
  private final Optional<Path> file;
  private volatile boolean killed;

  /**
   * @param file the first document that is a file, beside which hooks run
   */
  public HookRunner(RunContext context, Optional<Path> file) {
    this.context = context;
    this.file = file;
  }

  /** Runs the hooks until one fails. */
  public void runBefore(List<Hooks.Hook> hooks) {
    for (Hooks.Hook hook : hooks) {
      context.cancellation().check();
      Optional<Diagnostic> failure =
          run(
              hook,
              Map.of(),
              context.cancellation()::onStop,
              problem -> Diagnostic.error(ErrorCode.HOOK, "pre-execution " + problem));
      context.cancellation().check();
      if (failure.isPresent()) {
        throw TeckelException.failed(failure.get());
      }
    }
  }

  /** Runs every hook, also after a cancelled run; only a further cancellation stops them. */
  public void runAfter(List<Hooks.Hook> hooks, boolean succeeded) {
    killed = false;
    Map<String, String> status =
        Map.of("TECKEL_PIPELINE_STATUS", succeeded ? "SUCCESS" : "FAILURE");
    for (Hooks.Hook hook : hooks) {
      if (!killed) {
        run(
                hook,
                status,
                context.cancellation()::onNextStop,
                problem -> Diagnostic.warning("post-execution " + problem))
            .ifPresent(context::report);
      }
    }
  }

  private Optional<Diagnostic> run(
      Hooks.Hook hook,
      Map<String, String> variables,
      Function<Runnable, Cancellation.Registration> onStop,
      Function<String, Diagnostic> complaint) {
    String subject = "hook `" + hook.name() + "` ";
    Process process;
    try {
      process = start(hook, variables);
    } catch (IOException | IllegalArgumentException e) {
      return Optional.of(
          complaint.apply(subject + "cannot be started: " + e.getMessage()).at(hook.span()));
    }
    Deque<String> lastLines = new ConcurrentLinkedDeque<>();
    int status;
    try (Cancellation.Registration stopping = onStop.apply(() -> kill(process))) {
      status = await(process, line -> passOn(hook, line, lastLines));
    }
    if (status == 0) {
      return Optional.empty();
    }
    if (SIGNALLED.contains(status) && !killed) {
      awaitCancellation(onStop);
    }
    Diagnostic failure =
        complaint
            .apply(subject + (killed ? "was cancelled" : "exited with status " + status))
            .at(hook.span());
    for (String line : lastLines) {
      failure = failure.withNote("it wrote: " + line);
    }
    return Optional.of(failure);
  }

  /** Ctrl-C reaches a hook and this process together, and the hook may well die of it first. */
  private void awaitCancellation(Function<Runnable, Cancellation.Registration> onStop) {
    CountDownLatch stopped = new CountDownLatch(1);
    try (Cancellation.Registration listening = onStop.apply(stopped::countDown)) {
      killed = stopped.await(SIGNAL_GRACE_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Process start(Hooks.Hook hook, Map<String, String> variables) throws IOException {
    ShellScript script = new ShellScript(hook.command());
    ProcessBuilder shell =
        new ProcessBuilder("sh", "-c", script.text())
            .directory(file.map(Path::getParent).orElse(context.baseDirectory()).toFile())
            .redirectErrorStream(true);
    Map<String, String> environment = shell.environment();
    environment.keySet().retainAll(context.environment().keySet());
    // Inherited values are left alone, since they may hold bytes that no Java string can.
    context
        .environment()
        .forEach(
            (name, value) -> {
              if (!value.equals(environment.get(name))) {
                environment.put(name, value);
              }
            });
    environment.remove("TECKEL_PIPELINE_STATUS");
    environment.put("TECKEL_PIPELINE_FILE", file.map(Path::toString).orElse(""));
    environment.putAll(variables);
    environment.putAll(script.variables());
    Process process = shell.start();
    process.getOutputStream().close();
    return process;
  }

  private int await(Process process, Consumer<String> lines) {
    Thread reader = Daemons.start("hook", () -> readLines(process, lines));
    try {
      int status = process.waitFor();
      reader.join(OUTPUT_GRACE_MILLIS);
      return status;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      kill(process);
      return -1;
    }
  }

  private static void readLines(Process process, Consumer<String> lines) {
    StringBuilder line = new StringBuilder();
    try (Reader output =
        new BufferedReader(
            new InputStreamReader(process.getInputStream(), StandardCharsets.UTF_8))) {
      for (int c = output.read(); c >= 0; c = output.read()) {
        if (c != '\n' && c != '\r') {
          line.append((char) c);
        }
        if (c == '\n' || line.length() >= LINE_LENGTH) {
          lines.accept(line.toString());
          line.setLength(0);
        }
      }
    } catch (IOException closed) {
      // Killing a hook closes its pipe, and what was read so far is still passed on.
    }
    if (!line.isEmpty()) {
      lines.accept(line.toString());
    }
  }

  private void passOn(Hooks.Hook hook, String line, Deque<String> lastLines) {
    context.log().hookOutput(hook.name(), line);
    if (!line.isBlank()) {
      lastLines.addLast(line);
      if (lastLines.size() > REMEMBERED_LINES) {
        lastLines.removeFirst();
      }
    }
  }

  /** The shell goes first, or it would start its next command when the running one dies. */
  private void kill(Process process) {
    killed = true;
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }
}
