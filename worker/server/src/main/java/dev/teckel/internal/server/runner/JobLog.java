package dev.teckel.internal.server.runner;

import dev.teckel.api.RunListener;
import dev.teckel.model.diagnostic.Diagnostic;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs what a job says as it runs. Its threads carry its id. */
final class JobLog implements RunListener {
  private static final Logger LOG = LoggerFactory.getLogger(JobLog.class);

  @Override
  public void diagnostic(Diagnostic diagnostic) {
    if (diagnostic.level() == Diagnostic.Level.NOTE) {
      LOG.info("{}", diagnostic.message());
    } else {
      LOG.warn("{}", diagnostic.message());
    }
  }

  @Override
  public void hookOutput(String hook, String line) {
    LOG.info("hook {}: {}", hook, line);
  }
}
