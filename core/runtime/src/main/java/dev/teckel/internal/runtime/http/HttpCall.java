package dev.teckel.internal.runtime.http;

import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * A request, and how hard to try.
 *
 * @param jsonBody sent as {@code application/json} unless the headers say otherwise
 * @param timeout for one attempt, from connecting to the last byte
 */
public record HttpCall(
    String method,
    URI uri,
    Map<String, String> headers,
    Optional<String> jsonBody,
    Duration timeout,
    int maxRetries) {
  /** The address, if the text is an HTTP or HTTPS URL with a host. */
  public static Optional<URI> parse(String url) {
    try {
      URI uri = new URI(url);
      boolean http =
          "http".equalsIgnoreCase(uri.getScheme()) || "https".equalsIgnoreCase(uri.getScheme());
      return http && uri.getHost() != null && uri.getPort() <= 0xFFFF
          ? Optional.of(uri)
          : Optional.empty();
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }
}
