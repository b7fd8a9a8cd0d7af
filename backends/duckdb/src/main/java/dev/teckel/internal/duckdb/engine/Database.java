package dev.teckel.internal.duckdb.engine;

import dev.teckel.internal.common.Daemons;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.QueryProgress;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One run's in-memory DuckDB database. It starts in the background, runs each statement on a
 * connection of its own, and is called only on threads whose stack is deep enough for its parser
 * and planner.
 */
public final class Database implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Database.class);

  private static final long STACK_BYTES = 256L << 20;
  private static final long BYTES_PER_THREAD = 128L << 20;

  /**
   * What a thread holds for each column of an aggregate over a CSV file, the widest kind of work.
   */
  private static final long BYTES_PER_COLUMN = 128L << 10;

  private static final ThreadLocal<Profiling> PROFILES = new ThreadLocal<>();

  /** Reads the result of a query. */
  public interface Reader<T> {
    T read(ResultSet rows) throws SQLException;
  }

  /** Uses a connection. */
  public interface Use {
    void accept(Connection connection) throws SQLException;
  }

  /** Runs statements. */
  public interface Statements<T> {
    T run() throws SQLException;
  }

  private interface Work<T> {
    T run(Statement statement) throws SQLException;
  }

  private final ExecutorService threads =
      Executors.newCachedThreadPool(Daemons.named("duckdb", STACK_BYTES));
  private final Set<Statement> running = ConcurrentHashMap.newKeySet();
  private final Future<DuckDbInstance> instance;
  private volatile boolean cancelled;
  private volatile boolean reusable = true;
  private boolean closed;
  private int calls;
  private final OptionalLong sharedMemory;
  private final long bytesWorthStoring;
  private final int engineThreads;

  /** Starts a database that spills to the given folder, which it makes when it needs it. */
  public Database(Path spill, OptionalLong memory, OptionalInt threadCount) {
    sharedMemory = threadCount.isPresent() ? OptionalLong.empty() : memory;
    DuckDbInstance.Limits limits = new DuckDbInstance.Limits(memory, threads(memory, threadCount));
    instance = threads.submit(() -> SpareDatabase.takeOrOpen(limits, spill));
    engineThreads = limits.threads().orElse(Runtime.getRuntime().availableProcessors());
    // Unless it is set, the JVM's limit is a quarter of the machine's memory.
    bytesWorthStoring =
        engineThreads > 1 ? memory.orElse(2 * Runtime.getRuntime().maxMemory()) / 8 : 0;
  }

  /** How much of its files a statement may hold in memory only to read them on more threads. */
  public long bytesWorthStoring() {
    return bytesWorthStoring;
  }

  /** The most threads that DuckDB works on. */
  public int engineThreads() {
    return engineThreads;
  }

  /** Each thread holds buffers that cannot spill, so little memory allows only a few. */
  private static OptionalInt threads(OptionalLong memory, OptionalInt asked) {
    long affordable = Math.max(1, memory.orElse(Long.MAX_VALUE) / BYTES_PER_THREAD);
    return asked.isEmpty() && affordable < Runtime.getRuntime().availableProcessors()
        ? OptionalInt.of((int) affordable)
        : asked;
  }

  /** Takes fewer threads from now on, if the memory does not hold so many columns for each. */
  public void makeRoomFor(int columns) throws SQLException {
    if (sharedMemory.isPresent() && columns * BYTES_PER_COLUMN > BYTES_PER_THREAD / 2) {
      long affordable =
          Math.max(
              1, sharedMemory.getAsLong() / (BYTES_PER_THREAD / 2 + columns * BYTES_PER_COLUMN));
      execute("SET GLOBAL threads = least(current_setting('threads'), " + affordable + ")");
    }
  }

  /** Runs a statement, and gives the number of rows that it wrote. */
  public long execute(String sql) throws SQLException {
    return execute(sql, OptionalLong.empty());
  }

  /**
   * The same for a write that streams, with a limit on the bytes that its operators may hold. It
   * reads one batch ahead for each thread, since more would only wait for the writer.
   */
  public long execute(String sql, OptionalLong operatorMemory) throws SQLException {
    return run(
        statement -> {
          if (operatorMemory.isPresent()) {
            statement.execute("SET operator_memory_limit = '" + operatorMemory.getAsLong() + "B'");
            statement.execute("SET SESSION read_ahead_depth = " + engineThreads);
          }
          return statement.execute(sql) ? 0 : Math.max(0, statement.getLargeUpdateCount());
        });
  }

  /** The same for a write to partitions. One whose file was closed meanwhile gets another. */
  public long writePartitions(String sql, long openFiles, long flushRows) throws SQLException {
    return run(
        statement -> {
          statement.execute("SET SESSION partitioned_write_max_open_files = " + openFiles);
          statement.execute("SET SESSION partitioned_write_flush_threshold = " + flushRows);
          return statement.executeLargeUpdate(sql);
        });
  }

  public <T> T query(String sql, Reader<T> reader) throws SQLException {
    return run(
        statement -> {
          try (ResultSet rows = statement.executeQuery(sql)) {
            return reader.read(rows);
          }
        });
  }

  /** Uses a connection of its own, for what SQL cannot do. No later run then gets this database. */
  public void withConnection(Use use) throws SQLException {
    reusable = false;
    run(
        statement -> {
          use.accept(statement.getConnection());
          return true;
        });
  }

  /**
   * Registers a function in Java, unless it is there. Later runs may call it too, so it must hold
   * nothing of this one.
   */
  public void define(String function, Use registration) throws SQLException {
    DuckDbInstance database = await(instance);
    if (!database.has(function)) {
      run(statement -> database.define(function, registration, statement.getConnection()));
    }
  }

  /** Profiles each statement that this thread runs meanwhile. */
  public <T> T profiling(Profiling profiling, Statements<T> statements) throws SQLException {
    PROFILES.set(profiling);
    try {
      return statements.run();
    } finally {
      PROFILES.remove();
    }
  }

  /** How far the slowest running statement is, from 0 to 1. */
  public OptionalDouble progress() {
    return running.stream().mapToDouble(Database::progressOf).filter(part -> part >= 0).min();
  }

  private static double progressOf(Statement statement) {
    try {
      QueryProgress progress = statement.unwrap(DuckDBPreparedStatement.class).getQueryProgress();
      return progress == null ? -1 : progress.getPercentage() / 100;
    } catch (SQLException finished) {
      return -1;
    }
  }

  /** Has the running statements interrupted, and refuses later ones. Returns at once. */
  public void cancel() {
    cancelled = true;
  }

  /**
   * The driver blocks this while a statement is planned, so it is left to those who wait anyway.
   */
  private void interrupt() {
    for (Statement statement : running) {
      try {
        statement.cancel();
      } catch (SQLException finished) {
        LOG.debug("a statement ended before it could be cancelled");
      }
    }
  }

  public boolean isCancelled() {
    return cancelled;
  }

  private <T> T run(Work<T> work) throws SQLException {
    synchronized (this) {
      if (closed) {
        throw new SQLException("the database is closed");
      }
      calls++;
    }
    try {
      return runOn(await(instance), work);
    } finally {
      synchronized (this) {
        calls--;
      }
    }
  }

  private <T> T runOn(DuckDbInstance database, Work<T> work) throws SQLException {
    Optional<Profiling> profiling = Optional.ofNullable(PROFILES.get());
    return await(
        threads.submit(
            () -> {
              try (Connection connection = database.connect();
                  Statement statement = connection.createStatement()) {
                // DuckDB tracks progress only for a connection that asks for it.
                statement.execute(
                    "SET enable_progress_bar_print = false; SET enable_progress_bar = true");
                running.add(statement);
                try {
                  if (cancelled) {
                    throw new SQLException("INTERRUPT Error: cancelled");
                  }
                  return profiling.isPresent()
                      ? profiling.get().of(statement, () -> work.run(statement))
                      : work.run(statement);
                } finally {
                  running.remove(statement);
                }
              }
            }));
  }

  /** Waits for native work to end even when interrupted, since it may be writing files. */
  private <T> T await(Future<T> future) throws SQLException {
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return future.get(50, TimeUnit.MILLISECONDS);
        } catch (java.util.concurrent.TimeoutException stillRunning) {
          // Again and again, since one is lost if it comes just before the statement starts.
          if (cancelled) {
            interrupt();
          }
        } catch (InterruptedException interruption) {
          interrupted = true;
          cancel();
        }
      }
    } catch (ExecutionException failure) {
      reusable = false;
      if (failure.getCause() instanceof SQLException cause) {
        throw cause;
      }
      if (failure.getCause() instanceof RuntimeException cause) {
        throw cause;
      }
      throw new SQLException("DuckDB could not be started: " + failure.getCause(), failure);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public void close() {
    boolean idle;
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
      idle = calls == 0;
    }
    try {
      DuckDbInstance database = await(instance);
      if (!(idle && reusable && !cancelled && SpareDatabase.keep(database))) {
        database.close();
      }
    } catch (SQLException failure) {
      LOG.debug("the database did not close cleanly", failure);
    } finally {
      threads.shutdown();
    }
  }
}
