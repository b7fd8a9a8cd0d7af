package dev.teckel.internal.lsp.analysis;

import dev.teckel.api.JobBuilder;
import dev.teckel.internal.common.Diagnostics;
import dev.teckel.internal.job.JobSession;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.scalar.TextSource;
import dev.teckel.internal.plan.scalar.TextSources;
import dev.teckel.internal.runtime.run.Cancellation;
import dev.teckel.internal.runtime.run.Failures;
import dev.teckel.internal.tools.ToolContext;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One reading of data in the background, which gives an asset's columns. */
final class Description {
  /** Files up to this size take about as long as the engine's start, and are waited for. */
  private static final long SMALL_BYTES = 1 << 20;

  private static final long SMALL_MILLIS = 5_000;
  private static final long LISTING_MILLIS = 100;

  /** Either the relation, or the failure. */
  record Outcome(
      Origin origin,
      Optional<Relation> relation,
      Optional<TeckelException> failure,
      List<Diagnostic> notes) {
    /** Says again what reading said, at the place where the asset now stands. */
    Relation replay(Origin now, Consumer<Diagnostic> report) {
      UnaryOperator<Diagnostic> moved =
          said -> said.span().equals(origin.span()) ? said.at(now.span()) : said;
      notes.stream().map(moved).forEach(report);
      return relation.orElseThrow(() -> Diagnostics.map(failure.orElseThrow(), moved));
    }
  }

  /**
   * What to read.
   *
   * @param key is the same as long as the documents ask for the same
   */
  record Task(
      Origin origin,
      String key,
      Supplier<JobBuilder> job,
      Supplier<FileStamps> files,
      Function<JobSession, Relation> work) {}

  private final Task task;
  private final ToolContext tools;
  private final CompletableFuture<FileStamps> stamps = new CompletableFuture<>();
  private final CompletableFuture<Outcome> outcome = new CompletableFuture<>();
  private final long started = System.nanoTime();

  Description(Task task) {
    this.task = task;
    tools = new ToolContext(task.job(), new Cancellation());
  }

  Task task() {
    return task;
  }

  void run() {
    List<Diagnostic> notes = new CopyOnWriteArrayList<>();
    try {
      stamps.complete(task.files().get());
      if (!stamps.join().plain()) {
        throw EditorBackend.notNow("input `" + task.origin().asset() + "` is a pipe or a device");
      }
      outcome.complete(
          new Outcome(
              task.origin(),
              Optional.of(tools.open(notes::add, session -> detached(task.work().apply(session)))),
              Optional.empty(),
              notes));
    } catch (RuntimeException failure) {
      outcome.complete(
          new Outcome(
              task.origin(),
              Optional.empty(),
              Optional.of(Failures.of(failure, "reading `" + task.origin().asset() + "`")),
              notes));
    }
  }

  /**
   * Inferred text tells whether it may be ordered only after another pass over its file. A small
   * file gets that pass now, and the columns of a large one forget that they were inferred.
   */
  private Relation detached(Relation read) {
    List<Column> columns = read.columns().all();
    if (stamps.join().bytes() > SMALL_BYTES) {
      return standIn(
          task.origin(),
          columns.stream().map(column -> column.with(new Symbol(column.type()))).toList(),
          read.order());
    }
    for (TextSource text : TextSources.of(read.columns().symbols())) {
      try {
        text.requireOrder(task.origin());
      } catch (TeckelException refused) {
        // It keeps its verdict, for the step that orders it.
      }
    }
    return standIn(task.origin(), columns, read.order());
  }

  /** A relation with no plan behind it. */
  static Relation standIn(Origin origin, List<Column> columns, List<SortKey> order) {
    Map<Symbol, Integer> positions = new LinkedHashMap<>();
    Stream.concat(columns.stream().map(Column::symbol), order.stream().map(SortKey::symbol))
        .forEach(symbol -> positions.putIfAbsent(symbol, positions.size()));
    return Relation.of(new Plan.Stored(origin.asset(), positions), columns, order).finish(origin);
  }

  void cancel() {
    tools.cancellation().request();
  }

  Optional<FileStamps> stamps() {
    return Optional.ofNullable(stamps.getNow(null));
  }

  boolean isOutdated() {
    return outcome.isDone()
        && stamps().filter(then -> !then.equals(task.files().get())).isPresent();
  }

  Optional<Outcome> now() {
    return Optional.ofNullable(outcome.getNow(null));
  }

  /** The outcome, for which it waits only if the files are small. */
  Optional<Outcome> soon() {
    return within(stamps, LISTING_MILLIS)
        .filter(files -> files.bytes() <= SMALL_BYTES)
        .flatMap(files -> within(outcome, SMALL_MILLIS))
        .or(this::now);
  }

  /** The time counts from the start of the reading, so that all callers together wait once. */
  private <T> Optional<T> within(CompletableFuture<T> future, long millis) {
    try {
      return Optional.of(
          future.get(
              started + TimeUnit.MILLISECONDS.toNanos(millis) - System.nanoTime(),
              TimeUnit.NANOSECONDS));
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    } catch (ExecutionException | TimeoutException late) {
      return Optional.empty();
    }
  }
}
