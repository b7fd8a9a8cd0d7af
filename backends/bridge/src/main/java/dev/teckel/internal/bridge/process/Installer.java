package dev.teckel.internal.bridge.process;

import dev.teckel.internal.files.publish.Disk;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/**
 * Makes an engine's virtual environment in the user's cache. It is built beside its place, tried,
 * and then renamed, so a run finds a whole one or none.
 */
public final class Installer {
  private static final int LAST_LINES = 4;
  private static final String PYTHON_HELP =
      "install Python 3.11 or later with its module venv (on Debian and Ubuntu, python3-venv), or"
          + " name one with `--backend-option python=PATH`";

  /** A file's lock keeps out only other processes. */
  private static final ReentrantLock IN_THIS_PROCESS = new ReentrantLock();

  private final PythonPackage engine;
  private final Map<String, String> options;
  private final Map<String, String> environment;
  private final Consumer<String> progress;
  private final Path target;
  private final String hidden;

  public Installer(
      PythonPackage engine,
      Map<String, String> options,
      Map<String, String> environment,
      Consumer<String> progress) {
    this.engine = engine;
    this.options = options;
    this.environment = environment;
    this.progress = progress;
    target = Interpreters.ownEnvironment(engine, environment).toAbsolutePath();
    hidden = "." + target.getFileName();
  }

  public void install() {
    IN_THIS_PROCESS.lock();
    try {
      Path cache = Files.createDirectories(target.resolveSibling(".")).normalize();
      try (FileChannel lock =
          FileChannel.open(
              cache.resolve(hidden + ".lock"),
              StandardOpenOption.CREATE,
              StandardOpenOption.WRITE)) {
        if (lock.tryLock() == null) {
          progress.accept("waiting for another installation of " + engine.name());
          lock.lock();
        }
        try {
          installIn(cache);
        } finally {
          clearDrafts(cache);
        }
      }
    } catch (IOException failure) {
      throw TeckelException.failed(
          Thread.currentThread().isInterrupted()
              ? cancelled()
              : problem("`" + target + "` cannot be written")
                  .withNote(failure.toString())
                  .withHelp("XDG_CACHE_HOME names another cache folder"),
          failure);
    } finally {
      IN_THIS_PROCESS.unlock();
    }
  }

  private void installIn(Path cache) throws IOException {
    String what = engine.name() + " " + engine.tested();
    if (found(target).version().equals(Optional.of(engine.tested()))) {
      progress.accept(what + " is already in " + target);
    } else {
      Path python = Interpreters.base(engine, options, environment);
      progress.accept("installing " + what + " with " + python);
      Path draft = Files.createTempDirectory(cache, hidden + ".draft");
      Path built = draft.resolve("new");
      build(python, built, draft.resolve("log"));
      if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
        Files.move(target, draft.resolve("old"), StandardCopyOption.ATOMIC_MOVE);
      }
      Files.move(built, target, StandardCopyOption.ATOMIC_MOVE);
      progress.accept("installed " + what + " in " + target);
    }
    if (Interpreters.isNamed(Map.of(), environment)) {
      progress.accept("note: runs take the Python that TECKEL_PYTHON names, while that is set");
    }
  }

  private void build(Path python, Path folder, Path log) throws IOException {
    run(
        List.of(python.toString(), "-I", "-m", "venv", folder.toString()),
        log,
        problem("`" + python + "` cannot make a virtual environment").withHelp(PYTHON_HELP));
    List<String> pip = new ArrayList<>(List.of(Interpreters.inside(folder).toString(), "-I"));
    pip.addAll(List.of("-m", "pip", "install", "--quiet", "--no-input", "--only-binary=:all:"));
    pip.add("--disable-pip-version-check");
    pip.addAll(engine.requirements());
    run(
        pip,
        log,
        problem("pip could not fetch " + String.join(" and ", engine.requirements()))
            .withHelp(
                "check the network, and that `"
                    + python
                    + "` is Python 3.11 or later; pip's own settings, such as PIP_INDEX_URL, apply"));
    Installation made = found(folder);
    if (made.version().isEmpty()) {
      throw TeckelException.failed(
          Thread.currentThread().isInterrupted()
              ? cancelled()
              : problem("its package does not work here").withNote(made.problem()));
    }
  }

  private Installation found(Path folder) {
    return Installation.in(Interpreters.inside(folder), engine, environment);
  }

  private void run(List<String> command, Path log, Diagnostic otherwise) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    Process process;
    try {
      process = builder.start();
    } catch (IOException failure) {
      throw TeckelException.failed(otherwise.withNote(String.valueOf(failure.getMessage())));
    }
    try {
      if (process.waitFor() == 0) {
        return;
      }
    } catch (InterruptedException interrupted) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly().onExit().join();
      throw TeckelException.failed(cancelled());
    }
    List<String> said =
        new String(Files.readAllBytes(log), StandardCharsets.UTF_8)
            .lines()
            .filter(line -> !line.isBlank())
            .toList();
    Diagnostic error = otherwise;
    for (String line : said.subList(Math.max(0, said.size() - LAST_LINES), said.size())) {
      error = error.withNote(line.strip());
    }
    throw TeckelException.failed(error);
  }

  /** This installation's, and those of any that was killed. */
  private void clearDrafts(Path cache) {
    try (DirectoryStream<Path> drafts = Files.newDirectoryStream(cache, hidden + ".draft*")) {
      for (Path draft : drafts) {
        Disk.deleteTree(draft);
      }
    } catch (IOException inUse) {
      // A killed installation's pip may still be writing. The next installation tries again.
    }
  }

  private Diagnostic problem(String reason) {
    return Diagnostic.error(ErrorCode.BACKEND, engine.name() + " was not installed: " + reason);
  }

  private static Diagnostic cancelled() {
    return Diagnostic.error(ErrorCode.CANCELLED, "the installation was cancelled");
  }
}
