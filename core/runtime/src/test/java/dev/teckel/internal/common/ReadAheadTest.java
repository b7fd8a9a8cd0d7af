package dev.teckel.internal.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReadAheadTest {
  private final AtomicInteger begun = new AtomicInteger();
  private final AtomicInteger given = new AtomicInteger();
  private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

  /** Slow enough for several batches. */
  private Integer failingAfter40() throws IOException {
    threads.add(Thread.currentThread());
    if (begun.incrementAndGet() > 40) {
      throw new IOException("cut");
    }
    LockSupport.parkNanos(500_000);
    return given.getAndIncrement();
  }

  @Test
  void aFailureComesAfterEveryItemBeforeIt() {
    List<Integer> taken = new ArrayList<>();
    try (ReadAhead<Integer, IOException> items = new ReadAhead<>(this::failingAfter40)) {
      assertThatThrownBy(
              () -> {
                for (Integer item = items.next(); item != null; item = items.next()) {
                  taken.add(item);
                }
              })
          .isInstanceOf(IOException.class)
          .hasMessage("cut");
    }
    assertThat(taken).isEqualTo(IntStream.range(0, 40).boxed().toList());
    assertThat(threads).hasSize(2);
  }

  @Test
  void closingWaitsForTheSource() throws IOException {
    try (ReadAhead<Integer, IOException> items = new ReadAhead<>(this::failingAfter40)) {
      assertThat(items.next()).isZero();
    }
    assertThat(given).hasValueGreaterThan(1).hasValue(begun.get());
  }
}
