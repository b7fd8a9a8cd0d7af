package dev.teckel.internal.job;

import dev.teckel.api.RunListener;
import dev.teckel.api.Teckel;
import dev.teckel.internal.runtime.run.RunEvents;
import dev.teckel.model.diagnostic.Diagnostic;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Passes a run's events to the caller's listener, or to SLF4J if there is none. */
final class ListenerEvents implements RunEvents {
  private final RunListener listener;

  ListenerEvents(Optional<RunListener> listener) {
    this.listener = listener.orElseGet(Logging::new);
  }

  @Override
  public void diagnostic(Diagnostic diagnostic) {
    tell(() -> listener.diagnostic(diagnostic));
  }

  @Override
  public void inputOpened(String asset, String format, String path) {
    tell(() -> listener.inputOpened(asset, format, path));
  }

  @Override
  public void hookOutput(String hook, String line) {
    tell(() -> listener.hookOutput(hook, line));
  }

  /** A listener only watches, so its failure must not fail a run, or stall a hook's output. */
  private static void tell(Runnable event) {
    try {
      event.run();
    } catch (RuntimeException e) {
      Logging.LOG.warn("a run listener failed", e);
    }
  }

  private static final class Logging implements RunListener {
    static final Logger LOG = LoggerFactory.getLogger(Teckel.class);

    @Override
    public void diagnostic(Diagnostic diagnostic) {
      if (diagnostic.level() == Diagnostic.Level.NOTE) {
        LOG.info("{}", diagnostic.render());
      } else {
        LOG.warn("{}", diagnostic.render());
      }
    }

    @Override
    public void inputOpened(String asset, String format, String path) {
      LOG.debug("opened input asset=\"{}\" format=\"{}\" path=\"{}\"", asset, format, path);
    }

    @Override
    public void hookOutput(String hook, String line) {
      LOG.info("hook {}: {}", hook, line);
    }
  }
}
