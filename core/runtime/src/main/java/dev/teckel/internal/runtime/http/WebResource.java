package dev.teckel.internal.runtime.http;

import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.path.Credentials;
import dev.teckel.internal.files.read.Expansion;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.runtime.run.Cancellation;
import dev.teckel.internal.runtime.run.RunContext;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.ConnectorContext;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** An input at an HTTP or HTTPS address, with the options that say how to ask for it. */
public final class WebResource {
  private static final int TIMEOUT_MILLIS = 60_000;
  private static final int RETRIES = 5;

  private final InputSource input;
  private final HttpCall first;
  private final Expansion expansion;

  /** Checks the options, and connects nowhere. */
  public WebResource(InputSource input) {
    this.input = input;
    OptionValues options = new OptionValues(input);
    URI given =
        HttpCall.parse(Addresses.escaped(input.path()))
            .orElseThrow(
                () ->
                    options.invalid(
                        "has a path that is no valid HTTP or HTTPS address",
                        "start it with `https://` and a host, and write a `%` as `%25`"));
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.put("Accept-Encoding", "gzip");
    headers.put("User-Agent", "Teckel");
    URI uri = given;
    if (given.getUserInfo() != null) {
      String user = given.getUserInfo();
      byte[] login = (user.contains(":") ? user : user + ":").getBytes(StandardCharsets.UTF_8);
      headers.put("Authorization", "Basic " + Base64.getEncoder().encodeToString(login));
      uri = URI.create(uri.toString().replaceFirst("//[^/]*@", "//"));
    }
    for (Map.Entry<String, String> option : input.options().entrySet()) {
      String name = option.getKey().substring(option.getKey().indexOf('.') + 1);
      if (option.getKey().startsWith("params.")) {
        uri = Addresses.with(uri, name, option.getValue());
      } else if (option.getKey().startsWith("headers.")) {
        Optional<String> problem = HttpCall.headerProblem(name, option.getValue());
        if (problem.isPresent()) {
          throw options.invalid(
              "has the header `" + name + "`, which " + problem.get(), "correct or remove it");
        }
        headers.put(name, option.getValue());
      }
    }
    expansion = options.whole("maxExpansion", 1).map(Expansion::new).orElse(Expansion.DEFAULT);
    first =
        new HttpCall(
            "GET",
            uri,
            headers,
            Optional.empty(),
            Duration.ofMillis(options.whole("timeout", 1).orElse(TIMEOUT_MILLIS)),
            options.whole("maxRetries", 0).orElse(RETRIES));
  }

  public static void check(InputSource input) {
    new WebResource(input).address();
  }

  public URI address() {
    return first.uri();
  }

  /** The address as messages show it. */
  public String display() {
    return Credentials.removed(input.path());
  }

  /** The same with the parameters, which may choose another file, but for those of a login. */
  public String name() {
    return Credentials.hiddenInUrls(first.uri().toString());
  }

  /**
   * Fetches this address, or one that it has led to.
   *
   * @param body makes the call a POST
   * @param file gets the body, unpacked
   */
  public HttpAnswer<Path> download(URI uri, Optional<String> body, Path file, ConnectorContext run)
      throws HttpFailure {
    Cancellation cancellation =
        RunConnectors.behind(run).run().map(RunContext::cancellation).orElseGet(Cancellation::new);
    return download(uri, body, file, cancellation);
  }

  /** The same outside a run. */
  public HttpAnswer<Path> download(
      URI uri, Optional<String> body, Path file, Cancellation cancellation) throws HttpFailure {
    return new HttpCaller(cancellation)
        .download(
            body.map(first::posting).orElse(first),
            uri,
            file,
            (packed, unpacked) -> expansion.require(input.origin(), display(), packed, unpacked));
  }

  /**
   * The error of a call that has failed for good.
   *
   * @param what is asked for, such as a page
   */
  public TeckelException failed(String what, HttpFailure failure) {
    Diagnostic error =
        InputProblems.error(
            input.origin(),
            ErrorCode.INPUT_UNREADABLE,
            "cannot read " + what + ": the call " + failure.reason());
    return TeckelException.failed(
        failure.status() == 401 || failure.status() == 403
            ? error.withHelp(
                "give the login in `headers`, which go to the server of `path` and to no other")
            : error);
  }
}
