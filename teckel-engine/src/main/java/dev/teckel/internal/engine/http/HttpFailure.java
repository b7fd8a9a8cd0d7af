package dev.teckel.internal.engine.http;

import java.time.Duration;

/** A call that did not end in a response of the class 2xx. The message completes "the call …". */
public final class HttpFailure extends Exception {
  private static final long serialVersionUID = 1L;

  private final boolean retryable;
  private final Duration retryAfter;

  private HttpFailure(String message, boolean retryable, Duration retryAfter) {
    super(message, null, false, false);
    this.retryable = retryable;
    this.retryAfter = retryAfter;
  }

  static HttpFailure permanent(String message) {
    return new HttpFailure(message, false, Duration.ZERO);
  }

  static HttpFailure passing(String message, Duration retryAfter) {
    return new HttpFailure(message, true, retryAfter);
  }

  boolean isRetryable() {
    return retryable;
  }

  Duration retryAfter() {
    return retryAfter;
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
