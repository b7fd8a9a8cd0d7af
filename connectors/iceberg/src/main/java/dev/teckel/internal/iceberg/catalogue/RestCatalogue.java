package dev.teckel.internal.iceberg.catalogue;

import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.iceberg.table.TableFiles;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CleanableFailure;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.RESTCatalog;
import org.apache.iceberg.rest.RESTClient;
import org.apache.iceberg.rest.RESTSessionCatalog;
import org.apache.iceberg.rest.RESTUtil;
import org.apache.iceberg.rest.responses.ConfigResponse;
import org.jspecify.annotations.Nullable;

/** A catalogue that speaks Iceberg's REST protocol. */
public final class RestCatalogue extends CatalogueEntry {
  /** The library's property for each option. */
  private static final Map<String, String> PROPERTIES =
      Map.of(
          "warehouse", "warehouse",
          "token", "token",
          "credential", "credential",
          "oauth2ServerUri", "oauth2-server-uri",
          "scope", "scope");

  /** What a server may set. The library has others that load classes, or name further hosts. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "prefix|warehouse|namespace-separator|table-(default|override)\\..*|s3\\..*|client\\.region");

  private final URI uri;
  private final TableFiles files;
  private final Map<String, String> properties = new HashMap<>();
  private @Nullable Catalog client;

  public RestCatalogue(String url, OptionValues options, TableFiles files) {
    super(url, options);
    this.files = files;
    uri =
        plain(url)
            .orElseThrow(
                () ->
                    options.invalid(
                        "has a path that is not the plain URL of a catalogue",
                        "write it as `https://host/catalog`, and give a login as the option `token` or `credential`"));
    PROPERTIES.forEach(
        (option, property) -> {
          Optional<String> value = options.text(option);
          // The library would put this machine's variable of that name in its place.
          if (value.filter(text -> text.startsWith("env:")).isPresent()) {
            throw options.invalid(
                "has a `" + option + "` that starts with `env:`",
                "write a secret as `{{secrets.NAME}}`");
          }
          value.ifPresent(text -> properties.put(property, text));
        });
    properties.put(CatalogProperties.URI, url);
    properties.put("rest-metrics-reporting-enabled", "false");
    properties.put("rest.client.connection-timeout-ms", "30000");
    properties.put("rest.client.socket-timeout-ms", "120000");
    // The client would offer every codec on the class path, some of which need native code.
    properties.put("header.Accept-Encoding", "gzip");
    if (!files.hasKeys()) {
      properties.put("header.X-Iceberg-Access-Delegation", "vended-credentials");
    }
  }

  private static Optional<URI> plain(String url) {
    try {
      return Optional.of(new URI(url))
          .filter(
              uri -> uri.getHost() != null && uri.getUserInfo() == null && uri.getQuery() == null);
    } catch (URISyntaxException malformed) {
      return Optional.empty();
    }
  }

  @Override
  synchronized Optional<Catalog> client(boolean writes) {
    if (client == null) {
      RESTCatalog rest =
          new RESTCatalog(this::http) {
            @Override
            protected RESTSessionCatalog newSessionCatalog(
                Function<Map<String, String>, RESTClient> clients) {
              return new RESTSessionCatalog(clients, (session, settings) -> files.lent(settings));
            }
          };
      closedLater(rest).initialize("rest", properties);
      client = rest;
    }
    return Optional.of(client);
  }

  private RESTClient http(Map<String, String> settings) {
    return screened(
        HTTPClient.builder(settings)
            .uri(settings.get(CatalogProperties.URI))
            .withHeaders(RESTUtil.configHeaders(settings))
            .build());
  }

  /** A client through which a server's configuration passes only in part. */
  private RESTClient screened(RESTClient http) {
    return (RESTClient)
        Proxy.newProxyInstance(
            RESTClient.class.getClassLoader(),
            new Class<?>[] {RESTClient.class},
            (proxy, method, arguments) -> {
              try {
                Object answer = method.invoke(http, arguments);
                if (answer instanceof RESTClient other) {
                  return screened(other);
                }
                return answer instanceof ConfigResponse config ? harmless(config) : answer;
              } catch (InvocationTargetException failure) {
                throw failure.getCause();
              }
            });
  }

  private ConfigResponse harmless(ConfigResponse config) {
    return ConfigResponse.builder()
        .withDefaults(harmless(config.defaults()))
        .withOverrides(harmless(config.overrides()))
        .withEndpoints(config.endpoints())
        .withIdempotencyKeyLifetime(config.idempotencyKeyLifetime())
        .build();
  }

  /** Another address must be of the same server, so that the login goes to no other. */
  private Map<String, String> harmless(Map<String, String> settings) {
    Map<String, String> kept = new HashMap<>(settings);
    kept.entrySet()
        .removeIf(
            setting ->
                setting.getKey().equals(CatalogProperties.URI)
                    ? plain(String.valueOf(setting.getValue()))
                        .filter(other -> other.resolve("/").equals(uri.resolve("/")))
                        .isEmpty()
                    : !HARMLESS.matcher(setting.getKey()).matches());
    return kept;
  }

  @Override
  public boolean leavesDoubt(RuntimeException failure) {
    return !(failure instanceof CleanableFailure || failure instanceof AlreadyExistsException);
  }
}
