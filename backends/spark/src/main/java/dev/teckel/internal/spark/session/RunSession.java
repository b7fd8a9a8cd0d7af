package dev.teckel.internal.spark.session;

import static dev.teckel.internal.spark.sql.SparkSpelling.literal;

import dev.teckel.internal.common.Daemons;
import dev.teckel.model.Config;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.connect.proto.ConfigRequest;
import org.apache.spark.connect.proto.KeyValue;
import org.apache.spark.sql.connect.SparkSession;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The session of one run. It is opened on first use, has every setting that results depend on, and
 * releases what it cached.
 */
public final class RunSession implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(RunSession.class);
  private static final Duration INTERRUPT_EVERY = Duration.ofMillis(200);
  private static final Duration TASKS_END_WITHIN = Duration.ofSeconds(1);

  private static final Duration LAST_TRY = Duration.ofSeconds(2);
  private static final Duration TALK_EVERY = Duration.ofSeconds(5);

  private final Supplier<SparkSession> opener;
  private final String storageLevel;
  private final Set<String> cached = ConcurrentHashMap.newKeySet();
  private final Set<SparkSession> copies = ConcurrentHashMap.newKeySet();
  private final AtomicInteger names = new AtomicInteger();
  private final AtomicInteger calls = new AtomicInteger();
  private final AtomicBoolean cancelled = new AtomicBoolean();
  private final ScheduledExecutorService talker =
      Executors.newSingleThreadScheduledExecutor(Daemons.named("spark-talk", 0));
  private volatile @Nullable SparkSession spark;
  private volatile @Nullable SparkRelease release;

  /** Why the server is given up. A call to a silent one would wait for it all over again. */
  private volatile @Nullable TeckelException lost;

  /** Held while interrupting, so that no interrupt hits the calls that release the caches. */
  private final Object interrupting = new Object();

  private boolean closing;

  /** The opener gives a session that nobody else uses. */
  public RunSession(Supplier<SparkSession> opener, Config.Cache cache) {
    this.opener = opener;
    storageLevel = cache.defaultStorageLevel().orElse("MEMORY_AND_DISK").toUpperCase(Locale.ROOT);
    try {
      StorageLevel.fromString(storageLevel);
    } catch (IllegalArgumentException unknown) {
      throw TeckelException.invalid(
          Diagnostic.error(
                  ErrorCode.FIELD,
                  "`config.cache.defaultStorageLevel` is `"
                      + storageLevel
                      + "`, which is no storage level of Spark's")
              .withHelp("use one such as `MEMORY_AND_DISK`, `MEMORY_ONLY` or `DISK_ONLY`"));
    }
  }

  /** Calls the server. Its failures are thrown as they are. */
  public <T> T call(Function<SparkSession, T> work) {
    TeckelException gone = lost;
    if (gone != null) {
      throw gone;
    }
    calls.incrementAndGet();
    // Scala looks classes up through the thread, and the command loads Spark's apart from its own.
    ClassLoader callers = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(RunSession.class.getClassLoader());
    try {
      SparkSession session = session();
      if (cancelled.get()) {
        throw SparkErrors.cancelled();
      }
      try {
        return work.apply(session);
      } finally {
        if (cancelled.get() && !isLost()) {
          letTasksEnd();
        }
      }
    } finally {
      Thread.currentThread().setContextClassLoader(callers);
      calls.decrementAndGet();
    }
  }

  /**
   * Spark reports a job as cancelled before its tasks have ended, and gives no word when they have.
   * Until then one can still make a file or store a block that the run is about to clear away.
   */
  private static void letTasksEnd() {
    boolean interrupted = Thread.interrupted();
    try {
      Thread.sleep(TASKS_END_WITHIN.toMillis());
    } catch (InterruptedException again) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Calls the server, and words a failure for the user. */
  public <T> T call(Optional<Origin> place, Function<SparkSession, T> work) {
    try {
      return call(work);
    } catch (Exception failure) {
      throw explain(failure, place);
    }
  }

  /**
   * The same in a copy of the session, so that a setting holds for none of the run's other calls.
   */
  public <T> T callWith(
      String setting, String value, Optional<Origin> place, Function<SparkSession, T> work) {
    return call(
        place,
        session -> {
          SparkSession copy = apart(SessionCopies.copyOf(session.client()));
          copies.add(copy);
          try {
            copy.conf().set(setting, value);
            return work.apply(copy);
          } finally {
            copies.remove(copy);
            quietly(copy, SparkSession::close);
          }
        });
  }

  public TeckelException explain(Exception failure, Optional<Origin> place) {
    if (failure instanceof TeckelException own) {
      return own;
    }
    SparkSession session = spark;
    TeckelException explained =
        cancelled.get()
            ? SparkErrors.cancelled()
            : SparkErrors.of(
                failure,
                place,
                session == null ? Optional.empty() : Optional.of(session.client().configuration()));
    if (SparkErrors.isUnanswered(failure)) {
      lost = explained;
    }
    return explained;
  }

  /** The server's release. */
  public SparkRelease serverRelease() {
    return call(Optional.empty(), session -> Objects.requireNonNull(release));
  }

  /** Whether the server has failed to answer, after which it is not waited for again. */
  public boolean isLost() {
    return lost != null;
  }

  private synchronized SparkSession session() {
    SparkSession session = spark;
    if (session == null) {
      session = apart(opener.get());
      spark = session;
    }
    if (release == null) {
      SparkRelease found = SparkRelease.of(session.client());
      session.client().config(ConfigRequest.Operation.newBuilder().setSet(settings(found)).build());
      release = found;
      if (!found.permitsPings()) {
        keepTalking();
      }
    }
    return session;
  }

  /** Spark makes a new session the application's default if there is none. */
  private static SparkSession apart(SparkSession session) {
    if (SparkSession.getDefaultSession().contains(session)) {
      SparkSession.clearDefaultSession();
    }
    if (SparkSession.getActiveSession().contains(session)) {
      SparkSession.clearActiveSession();
    }
    return session;
  }

  /** Gives the server something to answer during a long call, which makes it forget the pings. */
  private void keepTalking() {
    var unused =
        talker.scheduleWithFixedDelay(
            () -> {
              if (calls.get() > 0 && !isLost()) {
                quietly(session -> SparkRelease.of(session.client()));
              }
            },
            TALK_EVERY.toMillis(),
            TALK_EVERY.toMillis(),
            TimeUnit.MILLISECONDS);
  }

  private static ConfigRequest.Set settings(SparkRelease release) {
    Properties settings = new Properties();
    try (InputStream file = RunSession.class.getResourceAsStream("settings.properties")) {
      settings.load(file);
    } catch (IOException broken) {
      throw new UncheckedIOException(broken);
    }
    settings.putAll(release.settings());
    ConfigRequest.Set.Builder request = ConfigRequest.Set.newBuilder();
    settings
        .stringPropertyNames()
        .forEach(
            key ->
                request.addPairs(
                    KeyValue.newBuilder().setKey(key).setValue(settings.getProperty(key))));
    return request.build();
  }

  /** Fails if the run was cancelled. */
  public void checkCancelled() {
    if (cancelled.get()) {
      throw SparkErrors.cancelled();
    }
  }

  /** A name for a view that no other has. */
  public String newName(String kind) {
    return "teckel_" + kind + names.incrementAndGet();
  }

  /** The statement that computes a query and keeps its rows. */
  public String cacheStatement(String table, String query) {
    return "CACHE TABLE "
        + table
        + " OPTIONS ('storageLevel' = "
        + literal(storageLevel)
        + ") AS\n"
        + query;
  }

  /**
   * The server gives any session the cached rows of an equal plan, however old they are, so the
   * plan is made unlike any other.
   */
  public void cache(String table, String query) {
    cached.add(table);
    String unique =
        "SELECT * FROM (\n" + query + "\n) WHERE '" + UUID.randomUUID() + "' IS NOT NULL";
    call(session -> session.sql(cacheStatement(table, unique)));
  }

  public void release(String table) {
    call(Optional.empty(), session -> session.catalog().dropTempView(table));
    cached.remove(table);
  }

  /**
   * An interrupt can overtake the call that it is meant for, so it is repeated until none is left.
   */
  public void cancel() {
    if (cancelled.getAndSet(true)) {
      return;
    }
    Thread interrupter =
        new Thread(
            () -> {
              while (calls.get() > 0) {
                synchronized (interrupting) {
                  if (closing) {
                    return;
                  }
                  quietly(SparkSession::interruptAll);
                }
                LockSupport.parkNanos(INTERRUPT_EVERY.toNanos());
              }
            },
            "teckel-spark-cancel");
    interrupter.setDaemon(true);
    interrupter.start();
  }

  /** A server that has not answered gets one short try, since only the network may have failed. */
  @Override
  public void close() {
    talker.shutdown();
    boolean interrupted = Thread.interrupted();
    if (isLost()) {
      Thread releaser = new Thread(this::releaseAll, "teckel-spark-release");
      releaser.setDaemon(true);
      releaser.start();
      try {
        releaser.join(LAST_TRY.toMillis());
      } catch (InterruptedException again) {
        interrupted = true;
      }
    } else {
      releaseAll();
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** A cache belongs to the whole server, and would outlive the session. */
  private void releaseAll() {
    synchronized (interrupting) {
      closing = true;
    }
    if (cancelled.get()) {
      quietly(SparkSession::interruptAll);
    }
    cached.forEach(table -> quietly(session -> session.catalog().dropTempView(table)));
    quietly(SparkSession::close);
  }

  private void quietly(Consumer<SparkSession> work) {
    quietly(spark, work);
    copies.forEach(copy -> quietly(copy, work));
  }

  private static void quietly(@Nullable SparkSession session, Consumer<SparkSession> work) {
    try {
      if (session != null) {
        work.accept(session);
      }
    } catch (Exception gone) {
      LOG.debug(
          "the Spark server did not answer a call that nothing waits for: {}",
          gone.getClass().getName());
    }
  }
}
