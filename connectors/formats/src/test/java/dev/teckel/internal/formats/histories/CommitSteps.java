package dev.teckel.internal.formats.histories;

import dev.teckel.internal.runtime.output.sink.Sinks;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.helpers.BasicMDCAdapter;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.NOPLogger;
import org.slf4j.helpers.SubstituteLogger;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/** Hears the steps of publishing to a disk, which are logged as they are taken. */
public final class CommitSteps implements SLF4JServiceProvider {
  static volatile Runnable listener = () -> {};

  @Override
  public ILoggerFactory getLoggerFactory() {
    return name -> name.equals(Sinks.class.getName()) ? new Steps() : NOPLogger.NOP_LOGGER;
  }

  @Override
  public IMarkerFactory getMarkerFactory() {
    return new BasicMarkerFactory();
  }

  @Override
  public MDCAdapter getMDCAdapter() {
    return new BasicMDCAdapter();
  }

  @Override
  public String getRequestedApiVersion() {
    return "2.0";
  }

  @Override
  public void initialize() {}

  private static final class Steps extends SubstituteLogger {
    Steps() {
      super("steps", null, true);
    }

    @Override
    public void trace(String step) {
      listener.run();
    }
  }
}
