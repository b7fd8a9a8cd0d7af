package dev.teckel.internal.openlineage;

import dev.teckel.internal.files.path.Credentials;
import dev.teckel.internal.tools.lineage.LineageSink;
import dev.teckel.internal.tools.lineage.RunFacts;
import io.openlineage.client.OpenLineageClient;
import io.openlineage.client.transports.ApiKeyTokenProvider;
import io.openlineage.client.transports.HttpConfig;
import io.openlineage.client.transports.HttpTransport;
import io.openlineage.client.transports.HttpTransportResponseException;
import io.openlineage.client.transports.Transport;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** Opens clients that read no configuration but the variables named here. */
public final class OpenLineageSinks implements LineageSink.Provider {
  private static final int TIMEOUT_MILLIS = 5000;

  @Override
  public LineageSink toServer(URI url, Map<String, String> environment) {
    HttpConfig config = new HttpConfig();
    config.setUrl(url);
    config.setTimeoutInMillis(TIMEOUT_MILLIS);
    Optional<String> apiKey = variable(environment, "OPENLINEAGE_API_KEY");
    apiKey.ifPresent(
        key -> {
          ApiKeyTokenProvider token = new ApiKeyTokenProvider();
          token.setApiKey(key);
          config.setAuth(token);
        });
    return sink(
        new HttpTransport(config),
        environment,
        Stream.concat(apiKey.stream(), Stream.ofNullable(url.getRawQuery())).toList());
  }

  @Override
  public LineageSink toFile(Path file, Map<String, String> environment) {
    return sink(new LinesTransport(file), environment, List.of());
  }

  private static Optional<String> variable(Map<String, String> environment, String name) {
    return Optional.ofNullable(environment.get(name))
        .map(String::strip)
        .filter(value -> !value.isEmpty());
  }

  /**
   * @param hidden what a server's refusal may quote of the request, and no warning may show
   */
  private static LineageSink sink(
      Transport transport, Map<String, String> environment, List<String> hidden) {
    OpenLineageClient client = new OpenLineageClient(transport);
    UUID run = UUID.randomUUID();
    return new LineageSink() {
      @Override
      public void send(RunFacts facts) {
        try {
          client.emit(new Event(facts).of(run, variable(environment, "OPENLINEAGE_NAMESPACE")));
        } catch (HttpTransportResponseException refusal) {
          throw new HttpTransportResponseException(
              refusal.getStatusCode(),
              Credentials.withoutTokens(hidden, String.valueOf(refusal.getBody())));
        }
      }

      @Override
      public void close() {
        try {
          client.close();
        } catch (Exception e) {
          // Each event was answered as it was sent, so nothing is lost.
        }
      }
    };
  }
}
