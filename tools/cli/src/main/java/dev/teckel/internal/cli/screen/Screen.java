package dev.teckel.internal.cli.screen;

import dev.teckel.internal.job.ProfileListener;
import dev.teckel.model.diagnostic.Diagnostic;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;

/** All that the command prints, in UTF-8, with the progress bar kept below the rest. */
public final class Screen implements ProfileListener {
  private static final String ERASE_LINE = "\r\033[K";

  private final PrintStream out;
  private final PrintStream err;
  private final Set<String> shown = new HashSet<>();
  private boolean quiet;
  private boolean profiles;
  private boolean hasBar;

  public Screen(OutputStream out, OutputStream err) {
    this.out = new PrintStream(out, false, StandardCharsets.UTF_8);
    this.err = new PrintStream(err, false, StandardCharsets.UTF_8);
  }

  public synchronized void setQuiet(boolean quiet) {
    this.quiet = quiet;
  }

  public synchronized void setProfiles(boolean profiles) {
    this.profiles = profiles;
  }

  @Override
  public synchronized boolean wantsProfile() {
    return profiles;
  }

  @Override
  public void profile(String text) {
    problem(text);
  }

  /** What was asked for, on standard output. */
  public synchronized void result(String text) {
    out.print(text.stripTrailing() + "\n");
    out.flush();
  }

  /** A line on standard error that {@code --quiet} hides. */
  public synchronized void progress(String line) {
    if (!quiet) {
      problem(line);
    }
  }

  /** Names one of several runs, which may say again what an earlier one did. */
  public synchronized void startRun(String title) {
    shown.clear();
    progress(title);
  }

  /** Lines on standard error that are always shown. */
  public synchronized void problem(String text) {
    bar("");
    err.print(text + "\n");
    err.flush();
  }

  /** Replaces the progress bar; empty text removes it. */
  public synchronized void bar(String text) {
    if (hasBar || !text.isEmpty()) {
      err.print(ERASE_LINE + text);
      err.flush();
    }
    hasBar = !text.isEmpty();
  }

  @Override
  public synchronized void diagnostic(Diagnostic diagnostic) {
    String text = diagnostic.render();
    if (!shown.add(text)) {
      return;
    }
    if (diagnostic.level() == Diagnostic.Level.NOTE) {
      progress(text);
    } else {
      problem(text.contains("\n") ? text + "\n" : text);
    }
  }

  @Override
  public void inputOpened(String asset, String format, String path) {
    progress("read " + asset + " from " + path + " (" + format + ")");
  }

  @Override
  public void hookOutput(String hook, String line) {
    progress("[" + hook + "] " + line);
  }
}
