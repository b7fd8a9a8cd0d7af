package dev.teckel.internal.runtime.http;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.runtime.run.Cancellation;
import dev.teckel.internal.runtime.run.Failures;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import javax.net.ssl.SSLHandshakeException;

/** Makes calls. This is the only class that loads {@code java.net.http}, which is slow to start. */
public final class HttpCaller {
  private static final int REDIRECTS = 5;
  private static final Set<Integer> REDIRECT_STATUSES = Set.of(301, 302, 303, 307, 308);

  /** Still being made, and only a part. */
  private static final Set<Integer> NOT_THE_WHOLE = Set.of(202, 206);

  private static final int TOO_MANY_REQUESTS = 429;
  private static final Duration FIRST_BACKOFF = Duration.ofMillis(200);
  private static final int DOUBLINGS = 6;
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);

  /**
   * One for the process: Java 17 cannot close a client, and this one keeps no cookies or logins.
   */
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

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
                      return exchange(
                          hop, info -> new BoundedBody(Limits.ENRICH_RESPONSE_BYTES), () -> 0);
                    })));
  }

  /**
   * Makes a call to an address that may be another server's, and puts the body into a file. The
   * timeout is for each wait, so that a large file may take long.
   *
   * @param bound is told the packed size, and the unpacked one so far
   */
  HttpResponse<Path> download(HttpCall call, URI uri, Path file, BiConsumer<Long, Long> bound)
      throws HttpFailure {
    HttpResponse.BodyHandler<Path> toFile =
        HttpResponse.BodyHandlers.ofFile(
            file,
            StandardOpenOption.CREATE,
            StandardOpenOption.TRUNCATE_EXISTING,
            StandardOpenOption.WRITE);
    return retrying(
        call,
        () -> {
          HttpResponse<Path> response =
              follow(call, uri, hop -> exchange(hop, toFile, file.toFile()::length));
          if (NOT_THE_WHOLE.contains(response.statusCode())) {
            throw HttpFailure.permanent(
                "was answered with status " + response.statusCode() + ", and so not with the data");
          }
          ContentCoding.undo(response, bound);
          return response;
        });
  }

  private interface Attempt<T> {
    T make() throws HttpFailure;
  }

  private interface Hop<T> {
    HttpResponse<T> make(HttpCall call) throws HttpFailure;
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

  private static <T> HttpResponse<T> follow(HttpCall first, URI start, Hop<T> hop)
      throws HttpFailure {
    HttpCall call = first;
    URI uri = start;
    for (int redirects = 0; redirects <= REDIRECTS; redirects++) {
      HttpResponse<T> response = hop.make(call.sentTo(uri));
      if (!REDIRECT_STATUSES.contains(response.statusCode())) {
        requireSuccess(response);
        return response;
      }
      call = response.statusCode() == 303 ? call.asGet() : call;
      uri = Addresses.resolve(uri, response.headers().firstValue("Location").orElse(":"));
    }
    throw HttpFailure.permanent("was redirected more than " + REDIRECTS + " times");
  }

  private static void requireSuccess(HttpResponse<?> response) throws HttpFailure {
    int status = response.statusCode();
    if (status / 100 != 2) {
      String reason = "was answered with status " + status;
      Duration wait =
          response
              .headers()
              .firstValue("Retry-After")
              .flatMap(value -> RetryAfter.of(value, Instant.now()))
              .orElse(Duration.ZERO);
      // §8.26 retries no 4xx, but this one asks for it.
      if (status == TOO_MANY_REQUESTS) {
        throw HttpFailure.throttled(reason, wait);
      }
      throw status / 100 == 5
          ? HttpFailure.passing(reason, wait)
          : HttpFailure.refused(reason, status);
    }
  }

  private static ResponseBody body(HttpResponse<Optional<byte[]>> response) throws HttpFailure {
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

  /**
   * The client's own timeout ends with the headers, and would let a body stall for ever.
   *
   * @param progress the time starts anew whenever this has changed
   */
  private <T> HttpResponse<T> exchange(
      HttpCall call, HttpResponse.BodyHandler<T> body, LongSupplier progress) throws HttpFailure {
    cancellation.check();
    CompletableFuture<HttpResponse<T>> response = CLIENT.sendAsync(request(call), body);
    try (Cancellation.Registration hangUp = cancellation.onStop(() -> response.cancel(true))) {
      while (true) {
        long before = progress.getAsLong();
        try {
          return response.get(call.timeout().toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
          if (progress.getAsLong() == before) {
            throw HttpFailure.passing(
                "timed out after " + call.timeout().toMillis() + " ms", Duration.ZERO);
          }
        }
      }
    } catch (ExecutionException | CancellationException e) {
      cancellation.check();
      throw broken(Objects.requireNonNullElse(e.getCause(), e));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      cancellation.request();
      throw HttpFailure.permanent("was interrupted");
    } finally {
      response.cancel(true);
    }
  }

  private static HttpFailure broken(Throwable cause) {
    if (cause instanceof SSLHandshakeException) {
      return HttpFailure.permanent("could not set up TLS: " + cause.getMessage());
    }
    return HttpFailure.passing(
        cause instanceof ConnectException
            ? "could not connect"
            : "broke off: " + Failures.reason(cause),
        Duration.ZERO);
  }

  private static HttpRequest request(HttpCall call) {
    HttpRequest.Builder request = HttpRequest.newBuilder(call.uri());
    call.headers().forEach(request::header);
    if (call.jsonBody().isPresent()
        && call.headers().keySet().stream().noneMatch("Content-Type"::equalsIgnoreCase)) {
      request.header("Content-Type", "application/json");
    }
    return request
        .method(
            call.method(),
            call.jsonBody()
                .map(HttpRequest.BodyPublishers::ofString)
                .orElseGet(HttpRequest.BodyPublishers::noBody))
        .build();
  }
}
