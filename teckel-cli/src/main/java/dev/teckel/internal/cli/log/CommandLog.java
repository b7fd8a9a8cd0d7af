package dev.teckel.internal.cli.log;

import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.helpers.NOPMDCAdapter;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/**
 * An SLF4J provider that is chosen by a system property and not registered as a service, so that a
 * program with this jar on its class path keeps its own logging.
 */
public final class CommandLog implements SLF4JServiceProvider {
  private static final long START = System.nanoTime();
  private static volatile @Nullable Consumer<String> destination;

  /** Makes this the process's provider. Must come before the first logger is made. */
  public static void install() {
    System.setProperty("slf4j.provider", CommandLog.class.getName());
    System.setProperty("slf4j.internal.verbosity", "WARN");
  }

  /** Starts to pass lines on; until then the log is dropped. */
  public static void sendTo(Consumer<String> lines) {
    destination = lines;
  }

  @Override
  public ILoggerFactory getLoggerFactory() {
    return LineLogger::new;
  }

  @Override
  public IMarkerFactory getMarkerFactory() {
    return new BasicMarkerFactory();
  }

  @Override
  public MDCAdapter getMDCAdapter() {
    return new NOPMDCAdapter();
  }

  @Override
  public String getRequestedApiVersion() {
    return "2.0";
  }

  @Override
  public void initialize() {}

  private static final class LineLogger extends LegacyAbstractLogger {
    private static final long serialVersionUID = 1L;

    LineLogger(String name) {
      this.name = name;
    }

    @Override
    public boolean isTraceEnabled() {
      return false;
    }

    @Override
    public boolean isDebugEnabled() {
      return destination != null;
    }

    @Override
    public boolean isInfoEnabled() {
      return isDebugEnabled();
    }

    @Override
    public boolean isWarnEnabled() {
      return isDebugEnabled();
    }

    @Override
    public boolean isErrorEnabled() {
      return isDebugEnabled();
    }

    @Override
    protected String getFullyQualifiedCallerName() {
      return LineLogger.class.getName();
    }

    /** Of an exception only the class is shown: its message has not been through the mask. */
    @Override
    protected void handleNormalizedLoggingCall(
        Level level,
        @Nullable Marker marker,
        String pattern,
        Object @Nullable [] arguments,
        @Nullable Throwable cause) {
      Consumer<String> lines = destination;
      if (lines != null) {
        lines.accept(
            String.format(
                Locale.ROOT,
                "%7.3f %s: %s%s",
                (System.nanoTime() - START) / 1e9,
                level.name().toLowerCase(Locale.ROOT),
                MessageFormatter.basicArrayFormat(pattern, arguments),
                cause == null ? "" : " (" + cause.getClass().getSimpleName() + ")"));
      }
    }
  }
}
