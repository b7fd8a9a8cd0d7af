package dev.teckel.internal.runtime.http;

import java.time.Duration;

/** A call that did not end in a response of the class 2xx. The message completes "the call …". */
public final class HttpFailure extends Exception {
  private static final long serialVersionUID = 1L;

  private final boolean retryable;
  private final int status;
  private final Duration retryAfter;

  private HttpFailure(String message, boolean retryable, int status, Duration retryAfter) {
    super(message, null, false, false);
    this.retryable = retryable;
    this.status = status;
    this.retryAfter = retryAfter;
  }

  static HttpFailure permanent(String message) {
    return new HttpFailure(message, false, 0, Duration.ZERO);
  }

  static HttpFailure refused(String message, int status) {
    return new HttpFailure(message, false, status, Duration.ZERO);
  }

  static HttpFailure passing(String message, Duration retryAfter) {
    return new HttpFailure(message, true, 0, retryAfter);
  }

  static HttpFailure throttled(String message, Duration retryAfter) {
    return new HttpFailure(message, true, 429, retryAfter);
  }

  /** The same failure as the last one, with more words at the end of its reason. */
  HttpFailure givenUp(String why) {
    return new HttpFailure(reason() + why, false, status, Duration.ZERO);
  }

  /** Whether the server only asked for fewer calls, which says nothing about this one. */
  public boolean isThrottled() {
    return status == 429;
  }

  /** The status with which the server refused the call, or 0. */
  public int status() {
    return status;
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
