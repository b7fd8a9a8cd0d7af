package dev.teckel.internal.cli;

import dev.teckel.internal.cli.screen.Screen;
import dev.teckel.internal.worker.Worker;
import dev.teckel.internal.worker.WorkerSettings;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Runs a worker until it is asked to stop. */
final class Serving {
  private final WorkerSettings settings;
  private final CompletableFuture<Boolean> stopping = new CompletableFuture<>();

  Serving(WorkerSettings settings) {
    this.settings = settings;
  }

  void run(Screen screen) {
    Worker worker = Worker.starter().start(settings);
    screen.result("listening on " + worker.address());
    stopping.join();
    worker.stop();
  }

  /** Returns at once. */
  void stop() {
    stopping.complete(true);
  }

  Duration grace() {
    return settings.bounds().grace();
  }
}
