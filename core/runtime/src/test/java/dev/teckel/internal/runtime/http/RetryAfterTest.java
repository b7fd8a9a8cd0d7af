package dev.teckel.internal.runtime.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RetryAfterTest {
  private static final Instant NOW = Instant.parse("2026-11-06T08:49:30Z");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "7",
        "Fri, 06 Nov 2026 08:49:37 GMT",
        "Friday, 06-Nov-26 08:49:37 GMT",
        "Fri Nov  6 08:49:37 2026"
      })
  void everyFormIsRead(String header) {
    assertThat(RetryAfter.of(header, NOW)).contains(Duration.ofSeconds(7));
  }

  @Test
  void aPastDateIsNoWaitAndOtherTextSaysNothing() {
    assertThat(RetryAfter.of("Sunday, 06-Nov-94 08:49:37 GMT", NOW)).contains(Duration.ZERO);
    assertThat(RetryAfter.of("soon", NOW)).isEmpty();
  }
}
