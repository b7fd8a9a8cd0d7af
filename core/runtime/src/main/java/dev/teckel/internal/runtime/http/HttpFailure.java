package dev.teckel.internal.runtime.http;

import java.time.Duration;

/** A call that did not end in a response of the class 2xx. The message completes "the call …". */
public final class HttpFailure extends Exception {
  private static final long serialVersionUID = 1L;

  private final boolean retryable;
  private final boolean throttled;
  private final Duration retryAfter;

  private HttpFailure(String message, boolean retryable, boolean throttled, Duration retryAfter) {
    super(message, null, false, false);
    this.retryable = retryable;
    this.throttled = throttled;
    this.retryAfter = retryAfter;
  }

  static HttpFailure permanent(String message) {
    return new HttpFailure(message, false, false, Duration.ZERO);
  }

  static HttpFailure passing(String message, Duration retryAfter) {
    return new HttpFailure(message, true, false, retryAfter);
  }

  static HttpFailure throttled(String message, Duration retryAfter) {
    return new HttpFailure(message, true, true, retryAfter);
  }

  /** The same failure as the last one, with more words at the end of its reason. */
  HttpFailure givenUp(String why) {
    return new HttpFailure(reason() + why, false, throttled, Duration.ZERO);
  }

  /** Whether the server only asked for fewer calls, which says nothing about this one. */
  public boolean isThrottled() {
    return throttled;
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
