package dev.teckel.internal.remote;

import dev.teckel.backend.BackendContext;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How to reach a worker.
 *
 * @param timeout the deadline of a call that may compute
 * @param engine the worker's backend, or empty for its default
 * @param engineOptions every option that is not the remote backend's own
 */
record RemoteOptions(
    String host,
    int port,
    boolean tls,
    Optional<Path> authority,
    Optional<String> token,
    Duration timeout,
    String engine,
    Map<String, String> engineOptions) {
  private static final Set<String> OWN = Set.of("url", "backend", "token", "ca", "timeout");
  private static final Pattern URL =
      Pattern.compile(
          "(?i)(?:(?:http|grpc)(s)?://)?(\\[[0-9a-f:.]+]|[a-z0-9][\\w.-]*)(?::(\\d{1,5}))?/?");
  private static final int DEFAULT_PORT = 50051;
  private static final int TLS_PORT = 443;
  private static final int LAST_PORT = 65535;
  private static final Duration DEFAULT_TIMEOUT = Duration.ofHours(24);

  static RemoteOptions of(BackendContext context) {
    Map<String, String> options = context.options();
    String url =
        setting(context, "url", "TECKEL_REMOTE_URL")
            .orElseThrow(
                () ->
                    wrong(
                        ErrorCode.BACKEND,
                        "backend `remote` has no address",
                        "give `--backend-option url=http://127.0.0.1:50051` or set TECKEL_REMOTE_URL; `teckel serve` starts a worker"));
    Matcher parts = URL.matcher(url);
    if (!parts.matches()
        || (parts.group(3) != null && Integer.parseInt(parts.group(3)) > LAST_PORT)) {
      // It is not shown, since it may hold a password.
      throw wrong(
          ErrorCode.BACKEND,
          "the `url` of backend `remote` is not a worker's address",
          "write http://HOST:PORT, or https://HOST:PORT for TLS; a token goes in TECKEL_TOKEN");
    }
    boolean tls = parts.group(1) != null;
    Optional<Path> authority = Optional.ofNullable(options.get("ca")).map(Path::of);
    if (authority.isPresent() && !tls) {
      throw wrong(
          ErrorCode.FIELD,
          "backend `remote` has the option `ca`, and a `url` without TLS",
          "start the address with https://");
    }
    Optional<String> token = setting(context, "token", "TECKEL_TOKEN");
    if (!token.orElse("").matches("[!-~]*")) {
      throw wrong(
          ErrorCode.FIELD,
          "the token of backend `remote` holds a space, or a character beyond ASCII",
          "use the worker's TECKEL_TOKEN");
    }
    Map<String, String> others = new LinkedHashMap<>(options);
    others.keySet().removeAll(OWN);
    return new RemoteOptions(
        parts.group(2),
        parts.group(3) != null ? Integer.parseInt(parts.group(3)) : tls ? TLS_PORT : DEFAULT_PORT,
        tls,
        authority,
        token,
        Optional.ofNullable(options.get("timeout"))
            .map(RemoteOptions::seconds)
            .orElse(DEFAULT_TIMEOUT),
        options.getOrDefault("backend", ""),
        others);
  }

  private static Optional<String> setting(BackendContext context, String option, String variable) {
    return Optional.ofNullable(
            context.options().getOrDefault(option, context.environment().get(variable)))
        .map(String::strip)
        .filter(value -> !value.isEmpty());
  }

  private static Duration seconds(String text) {
    if (!text.matches("[1-9]\\d{0,7}")) {
      throw wrong(
          ErrorCode.FIELD,
          "the `timeout` of backend `remote` is `" + text + "`",
          "give a whole number of seconds");
    }
    return Duration.ofSeconds(Long.parseLong(text));
  }

  private static TeckelException wrong(ErrorCode code, String message, String help) {
    return TeckelException.invalid(Diagnostic.error(code, message).withHelp(help));
  }

  /** The address, without the token that a record would print. */
  @Override
  public String toString() {
    return (tls ? "https://" : "http://") + host + ":" + port;
  }
}
