package dev.teckel.internal.runtime.http;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.runtime.run.Cancellation;
import dev.teckel.internal.runtime.run.Failures;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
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
import javax.net.ssl.SSLHandshakeException;

/** Makes calls. This is the only class that loads {@code java.net.http}, which is slow to start. */
public final class HttpCaller {
  private static final int REDIRECTS = 5;
  private static final Set<Integer> REDIRECT_STATUSES = Set.of(301, 302, 303, 307, 308);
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

  /** Timeouts, lost connections, 429 and 5xx are tried again, ever more slowly. */
  public ResponseBody deliver(HttpCall call) throws HttpFailure {
    for (int retries = 0; ; retries++) {
      try {
        return followRedirects(call);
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

  private ResponseBody followRedirects(HttpCall first) throws HttpFailure {
    HttpCall call = first;
    for (int redirects = 0; redirects <= REDIRECTS; redirects++) {
      HttpResponse<Optional<byte[]>> response = exchange(call);
      if (!REDIRECT_STATUSES.contains(response.statusCode())) {
        return body(response);
      }
      boolean becomesGet = response.statusCode() == 303;
      call =
          new HttpCall(
              becomesGet ? "GET" : call.method(),
              redirectTarget(call.uri(), response),
              call.headers(),
              becomesGet ? Optional.empty() : call.jsonBody(),
              call.timeout(),
              0);
    }
    throw HttpFailure.permanent("was redirected more than " + REDIRECTS + " times");
  }

  /** The headers may hold secrets, so they go to no other server, and never from HTTPS to HTTP. */
  private static URI redirectTarget(URI from, HttpResponse<?> response) throws HttpFailure {
    URI to;
    try {
      to =
          from.resolve(
              response.headers().firstValue("Location").orElseThrow(IllegalArgumentException::new));
    } catch (IllegalArgumentException e) {
      throw HttpFailure.permanent("was redirected to no valid address");
    }
    boolean sameServer =
        from.getScheme().equalsIgnoreCase(to.getScheme()) && port(from) == port(to);
    boolean upgrade =
        port(from) == 80 && port(to) == 443 && "https".equalsIgnoreCase(to.getScheme());
    if (!from.getHost().equalsIgnoreCase(to.getHost()) || !(sameServer || upgrade)) {
      throw HttpFailure.permanent("was redirected to another server, which is not followed");
    }
    return to;
  }

  private static int port(URI uri) {
    if (uri.getPort() >= 0) {
      return uri.getPort();
    }
    return "https".equalsIgnoreCase(uri.getScheme()) ? 443 : 80;
  }

  private static ResponseBody body(HttpResponse<Optional<byte[]>> response) throws HttpFailure {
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
      throw status / 100 == 5 ? HttpFailure.passing(reason, wait) : HttpFailure.permanent(reason);
    }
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

  /** The client's own timeout ends with the headers, and would let a body trickle in for ever. */
  private HttpResponse<Optional<byte[]>> exchange(HttpCall call) throws HttpFailure {
    cancellation.check();
    CompletableFuture<HttpResponse<Optional<byte[]>>> response =
        CLIENT.sendAsync(request(call), info -> new BoundedBody(Limits.ENRICH_RESPONSE_BYTES));
    try (Cancellation.Registration hangUp = cancellation.onStop(() -> response.cancel(true))) {
      return response.get(call.timeout().toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      throw HttpFailure.passing(
          "timed out after " + call.timeout().toMillis() + " ms", Duration.ZERO);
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
