package dev.teckel.internal.cli.log;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.BasicMDCAdapter;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/**
 * An SLF4J provider that is chosen by a system property and not registered as a service, so that a
 * program with this jar on its class path keeps its own logging.
 */
public final class CommandLog implements SLF4JServiceProvider {
  private static final long START = System.nanoTime();
  private static final MDCAdapter CONTEXT = new BasicMDCAdapter();
  private static volatile @Nullable Consumer<String> destination;
  private static volatile Level least = Level.DEBUG;
  private static volatile boolean forWorker;

  /** Makes this the process's provider. Must come before the first logger is made. */
  public static void install() {
    System.setProperty("slf4j.provider", CommandLog.class.getName());
    System.setProperty("slf4j.internal.verbosity", "WARN");
    // gRPC logs there, with stack traces, what Teckel reports in its own words.
    System.getProperties().putIfAbsent("java.util.logging.config.file", "");
    // MariaDB's driver would log each statement and error, with the values of rows.
    System.getProperties().putIfAbsent("mariadb.logging.disable", "true");
  }

  /** Starts to pass lines on; until then the log is dropped. */
  public static void sendTo(Consumer<String> lines) {
    destination = lines;
  }

  /**
   * The same for a worker, whose lines have the time and the job. Of libraries, only warnings pass.
   */
  public static void sendWorkerLogTo(Consumer<String> lines, boolean verbose) {
    least = verbose ? Level.DEBUG : Level.INFO;
    forWorker = true;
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
    return CONTEXT;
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
      return takes(Level.DEBUG);
    }

    @Override
    public boolean isInfoEnabled() {
      return takes(Level.INFO);
    }

    @Override
    public boolean isWarnEnabled() {
      return takes(Level.WARN);
    }

    @Override
    public boolean isErrorEnabled() {
      return takes(Level.ERROR);
    }

    private boolean takes(Level level) {
      Level floor = forWorker && !name.startsWith("dev.teckel.") ? Level.WARN : least;
      return destination != null && level.toInt() >= floor.toInt();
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
      if (lines == null) {
        return;
      }
      String severity = level.name().toLowerCase(Locale.ROOT);
      String text =
          MessageFormatter.basicArrayFormat(pattern, arguments)
              + (cause == null ? "" : " (" + cause.getClass().getSimpleName() + ")");
      lines.accept(
          forWorker
              ? workerLine(severity, text)
              : String.format(
                  Locale.ROOT, "%7.3f %s: %s", (System.nanoTime() - START) / 1e9, severity, text));
    }

    /** A client's text cannot start a line of its own. */
    private static String workerLine(String severity, String text) {
      StringBuilder line =
          new StringBuilder()
              .append(Instant.now().truncatedTo(ChronoUnit.MILLIS))
              .append(' ')
              .append(severity);
      for (String key : List.of("job", "session")) {
        if (CONTEXT.get(key) != null) {
          line.append(' ').append(key).append('=').append(CONTEXT.get(key));
        }
      }
      return line.append(' ').append(text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ")).toString();
    }
  }
}
