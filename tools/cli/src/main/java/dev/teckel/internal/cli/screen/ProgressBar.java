package dev.teckel.internal.cli.screen;

import dev.teckel.api.Job;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;

/** Shows how far a run is, once it has taken long enough for someone to wonder. */
public final class ProgressBar {
  private static final long FIRST_MILLIS = 1000;
  private static final long EVERY_MILLIS = 200;
  private static final int WIDTH = 30;

  private final Timer timer = new Timer("teckel-progress", true);
  private final long start = System.nanoTime();
  private final Screen screen;
  private boolean stopped;

  public ProgressBar(Job job, Screen screen) {
    this.screen = screen;
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            draw(job.progress());
          }
        },
        FIRST_MILLIS,
        EVERY_MILLIS);
  }

  /** The bar, or only the time where the backend cannot tell how far it is. */
  public static String text(OptionalDouble progress, long seconds) {
    if (progress.isEmpty()) {
      return "working for " + seconds + " s";
    }
    double fraction = Math.max(0, Math.min(1, progress.getAsDouble()));
    int filled = (int) (fraction * WIDTH);
    return String.format(
        Locale.ROOT,
        "[%s%s] %3d%%  %d s",
        "#".repeat(filled),
        "-".repeat(WIDTH - filled),
        (int) (fraction * 100),
        seconds);
  }

  private synchronized void draw(OptionalDouble progress) {
    if (!stopped) {
      screen.bar(text(progress, TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start)));
    }
  }

  public synchronized void stop() {
    stopped = true;
    timer.cancel();
    screen.bar("");
  }
}
