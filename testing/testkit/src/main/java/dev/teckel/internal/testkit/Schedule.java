package dev.teckel.internal.testkit;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.DynamicTest;

/** Makes tests of batches. While one test runs, a second thread works on the batches after it. */
public final class Schedule {
  private static final int BATCHES_AHEAD = 8;

  private final List<FutureTask<List<Optional<String>>>> tasks;
  private final Executor threads =
      new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
  private int submitted;

  private Schedule(List<Batch> batches) {
    tasks = batches.stream().map(batch -> new FutureTask<>(batch.verdicts()::get)).toList();
  }

  /** One test for each name of each batch. */
  public static Stream<DynamicTest> tests(List<Batch> batches) {
    Schedule schedule = new Schedule(batches);
    return IntStream.range(0, batches.size())
        .boxed()
        .flatMap(
            batch -> {
              List<String> names = batches.get(batch).names();
              return IntStream.range(0, names.size())
                  .mapToObj(
                      entry ->
                          DynamicTest.dynamicTest(
                              names.get(entry),
                              () ->
                                  schedule
                                      .verdicts(batch)
                                      .get(entry)
                                      .ifPresent(
                                          problem ->
                                              Assertions.fail(names.get(entry) + "\n" + problem))));
            });
  }

  private List<Optional<String>> verdicts(int batch) {
    submitAfter(batch);
    // A task that has been started does nothing when it is run again.
    for (int next = batch;
        next < Math.min(tasks.size(), batch + BATCHES_AHEAD) && !tasks.get(batch).isDone();
        next++) {
      tasks.get(next).run();
    }
    return await(tasks.get(batch));
  }

  private synchronized void submitAfter(int batch) {
    for (submitted = Math.max(submitted, batch + 1);
        submitted < Math.min(tasks.size(), batch + BATCHES_AHEAD);
        submitted++) {
      threads.execute(tasks.get(submitted));
    }
  }

  static <T> T await(Future<T> task) {
    try {
      return task.get();
    } catch (ExecutionException e) {
      throw new IllegalStateException("a case could not be run", e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while a case ran", e);
    }
  }
}
