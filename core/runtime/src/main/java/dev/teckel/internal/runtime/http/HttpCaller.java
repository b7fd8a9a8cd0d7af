package dev.teckel.internal.runtime.http;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.runtime.run.Cancellation;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import javax.net.ssl.SSLHandshakeException;

/** Makes calls: follows their redirects, judges their answers, and tries again. */
public final class HttpCaller {
  private static final int REDIRECTS = 5;
  private static final Set<Integer> REDIRECT_STATUSES = Set.of(301, 302, 303, 307, 308);

  /** Still being made, and only a part. */
  private static final Set<Integer> NOT_THE_WHOLE = Set.of(202, 206);

  private static final int FORBIDDEN = 403;
  private static final int TOO_MANY_REQUESTS = 429;
  private static final Duration FIRST_BACKOFF = Duration.ofMillis(200);
  private static final int DOUBLINGS = 6;
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);

  private final Cancellation cancellation;

  public HttpCaller(Cancellation cancellation) {
    this.cancellation = cancellation;
  }

  /** The body of the response, as text. */
  public String send(HttpCall call) throws HttpFailure {
    return deliver(call).text();
  }

  /** The answer of the call's own server, held in memory. */
  public ResponseBody deliver(HttpCall call) throws HttpFailure {
    return retrying(
        call,
        () ->
            body(
                follow(
                    call,
                    call.uri(),
                    hop -> {
                      if (!Addresses.isSameServer(call.uri(), hop.uri())) {
                        throw HttpFailure.permanent(
                            "was redirected to another server, which is not followed");
                      }
                      return exchange(hop);
                    })));
  }

  /**
   * Makes a call to an address that may be another server's, and puts the body into a file. The
   * timeout is for each wait, so that a large file may take long.
   *
   * @param bound is told the packed size, and the unpacked one so far
   */
  HttpAnswer<Path> download(HttpCall call, URI uri, Path file, BiConsumer<Long, Long> bound)
      throws HttpFailure {
    return retrying(
        call,
        () -> {
          HttpAnswer<Path> response = follow(call, uri, hop -> fetch(hop, file));
          if (NOT_THE_WHOLE.contains(response.status())) {
            throw HttpFailure.permanent(
                "was answered with status " + response.status() + ", and so not with the data");
          }
          ContentCoding.undo(response, bound);
          return response;
        });
  }

  private interface Attempt<T> {
    T make() throws HttpFailure;
  }

  private interface Hop<T> {
    HttpAnswer<T> make(HttpCall call) throws HttpFailure;
  }

  /** Timeouts, lost connections, 429 and 5xx are tried again, ever more slowly. */
  private <T> T retrying(HttpCall call, Attempt<T> attempt) throws HttpFailure {
    for (int retries = 0; ; retries++) {
      try {
        return attempt.make();
      } catch (HttpFailure failure) {
        if (!failure.isRetryable() || retries >= call.maxRetries()) {
          throw retries == 0
              ? failure
              : failure.givenUp(", in the last of " + (retries + 1) + " attempts");
        }
        if (failure.retryAfter().compareTo(LONGEST_WAIT) > 0) {
          throw failure.givenUp(
              ", and was asked to wait " + failure.retryAfter().toSeconds() + " s");
        }
        cancellation.pause(Collections.max(List.of(failure.retryAfter(), backoff(retries))));
      }
    }
  }

  /** The random part keeps calls that failed together from coming back together. */
  private static Duration backoff(int retries) {
    long millis = FIRST_BACKOFF.toMillis() << Math.min(retries, DOUBLINGS);
    return Duration.ofMillis(millis + ThreadLocalRandom.current().nextLong(millis / 4));
  }

  private static <T> HttpAnswer<T> follow(HttpCall first, URI start, Hop<T> hop)
      throws HttpFailure {
    HttpCall call = first;
    URI uri = start;
    for (int redirects = 0; redirects <= REDIRECTS; redirects++) {
      HttpAnswer<T> response = hop.make(call.sentTo(uri));
      if (!REDIRECT_STATUSES.contains(response.status())) {
        requireSuccess(response);
        return response;
      }
      call = response.status() == 303 ? call.asGet() : call;
      uri = Addresses.resolve(uri, response.headers().firstValue("Location").orElse(":"));
    }
    throw HttpFailure.permanent("was redirected more than " + REDIRECTS + " times");
  }

  private static void requireSuccess(HttpAnswer<?> response) throws HttpFailure {
    int status = response.status();
    if (status / 100 != 2) {
      String reason = "was answered with status " + status;
      Optional<Duration> asked =
          response
              .headers()
              .firstValue("Retry-After")
              .flatMap(value -> RetryAfter.of(value, Instant.now()));
      Duration wait = asked.orElse(Duration.ZERO);
      // §8.26 retries no 4xx, but these ask for it. GitHub, for one, throttles with 403.
      if (status == TOO_MANY_REQUESTS || (status == FORBIDDEN && asked.isPresent())) {
        throw HttpFailure.throttled(reason, wait);
      }
      throw status / 100 == 5
          ? HttpFailure.passing(reason, wait)
          : HttpFailure.refused(reason, status);
    }
  }

  private static ResponseBody body(HttpAnswer<Optional<byte[]>> response) throws HttpFailure {
    byte[] bytes =
        response
            .body()
            .orElseThrow(
                () ->
                    HttpFailure.permanent(
                        "was answered with more than "
                            + (Limits.ENRICH_RESPONSE_BYTES >> 20)
                            + " MiB, the limit"));
    return new ResponseBody(bytes, response.headers().firstValue("Content-Type").orElse(""));
  }

  /** The client's own timeout ends with the headers, and would let a body stall for ever. */
  private HttpAnswer<Optional<byte[]>> exchange(HttpCall call) throws HttpFailure {
    cancellation.check();
    HttpResponse<Optional<byte[]>> response =
        await(call, Exchange.start(call), call.timeout().toMillis());
    return new HttpAnswer<>(call.uri(), response.statusCode(), response.headers(), response.body());
  }

  private HttpAnswer<Path> fetch(HttpCall call, Path file) throws HttpFailure {
    cancellation.check();
    return await(call, Download.start(call, file), Long.MAX_VALUE);
  }

  private <T> T await(HttpCall call, Future<T> response, long millis) throws HttpFailure {
    try (Cancellation.Registration hangUp = cancellation.onStop(() -> response.cancel(true))) {
      return response.get(millis, TimeUnit.MILLISECONDS);
    } catch (ExecutionException | CancellationException | TimeoutException e) {
      cancellation.check();
      throw broken(call, Objects.requireNonNullElse(e.getCause(), e));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      cancellation.request();
      throw HttpFailure.permanent("was interrupted");
    } finally {
      response.cancel(true);
    }
  }

  private static HttpFailure broken(HttpCall call, Throwable cause) {
    if (cause instanceof HttpFailure own) {
      return own;
    }
    if (cause instanceof TimeoutException || cause instanceof SocketTimeoutException) {
      return HttpFailure.passing(
          "timed out after " + call.timeout().toMillis() + " ms", Duration.ZERO);
    }
    if (cause instanceof SSLHandshakeException) {
      return HttpFailure.permanent("could not set up TLS: " + cause.getMessage());
    }
    return HttpFailure.passing(
        cause instanceof ConnectException || cause instanceof UnknownHostException
            ? "could not connect"
            : "broke off" + (cause.getMessage() == null ? "" : ": " + cause.getMessage()),
        Duration.ZERO);
  }
}
